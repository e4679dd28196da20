/**
 * The lines of a test program that only say what it is, or what it is about to try. A note may hide a failure in any
 * words at all, so each of its words must be known to name something.
 */
import { OPCODES } from "../cpu/opcodes.ts";

const SUBJECTS = `
  cpu processor microprocessor intel 8080a 8085a i8080 kr580vm80a alu core emulator memory ram rom stack pointer
  program counter register reg accumulator pair port input output io interrupt bus cycle timing speed cp cpm bdos console
  a b c d e h l m i o p s z ac cy bc de hl sp pc psw flag bit byte word nibble sign parity carry borrow half aux auxiliary
  instruction opcode op operation operand immediate direct indirect address addressing mode value data case edge condition
  arithmetic math logic logical bitwise boolean decimal adjust bcd binary hex addition subtract subtraction multiply
  multiplication divide division increment decrement compare comparison complement rotate rotation shift exchange swap
  move load store transfer copy jump branch return restart subroutine loop control flow conditional unconditional
  and or xor left right high low single double signed unsigned documented undocumented basic simple advanced misc
  test tester testing selftest self check checking diagnostic exerciser exercise suite group section part stage phase step
  round first second third next last final more other all main preliminary quick full result summary report note
  begin beginning start starting run running trying verifying end done finished complete now please wait
  the of for to from with on after before my this is version copyright hello world welcome ii`;
export const MNEMONICS = new Set(OPCODES.map(({ mnemonic }) => mnemonic.toLowerCase()));
const KNOWN = new Set([...SUBJECTS.trim().split(/\s+/), ...MNEMONICS]);

const isKnown = (word: string): boolean =>
  KNOWN.has(word) || KNOWN.has(word.replace(/s$/, "")) || KNOWN.has(word.replace(/es$/, "")) || /^v?\d+$/.test(word);

/** Alone, these words could report something. */
const PHRASES = /\b(?:(?:error|failure)[ -]handling|(?:zero|overflow) flags?)\b/g;
/** Signs that may compare or protest, a colon before a value, and a count of none. */
const REPORTS = /[^\w\s.,:/&+'()[\]<>-]|<>|:(?! +[a-z[]|$)|\b0+ [a-z]/;

/** Whether the text does no more than name things that a test may try. */
export function onlyNames(text: string): boolean {
  const plain = text.toLowerCase().replace(PHRASES, "");
  return !REPORTS.test(plain) && (plain.match(/[a-z\d]+/g) ?? []).every(isKnown);
}

/** A name of up to three words. One such as "flunked" says what happened. */
const NAME = String.raw`(?:(?!\w{3,}ed\b)[a-z][\w'.]*\b[.,]? ?){1,3}`;
const OWNER = new RegExp(String.raw`(?:\(c\)|copyright|\bby\b)(?:[\s\d,-]|\(c\))*(?:${NAME})?$`, "i");
/** "Acme's CPU test" has a name where "CPU test flunked" has a verb. */
const BRAND = new RegExp(
  String.raw`^(?:welcome to )?(?:my |the )?(${NAME})(?=(?:808[05]|cpu|test(?:s|er)?|diagnostics?|exerciser|version|v\d+)\b)`,
  "i",
);
const EDITION = /\b(?:copyright|version)\b|\(c\)|\bv\d/i;
/** Unless it gives its edition, a title greets, or ends with what the program is. */
const TITLE =
  /^(?:hello|welcome)\b|\b(?:test(?:s|er)?|suite|diagnostics?|exerciser|check|program|rom|808[05])(?: (?:for|of|by) .*| \(.*\)| \d+\.\d+)?[ .:]*$/i;

/** `opening` is a first line that is printed before anything has been worked out, and so can be no result. */
export type LinePosition = "opening" | "first line" | "before results" | "later";

/** "Acme CPU test" and "Kaputt CPU test" read alike, so a strange word is a name only where it can be no result. */
export function isTitle(text: string, place: LinePosition): boolean {
  const hasEdition = EDITION.test(text);
  if (place === "later" || !(hasEdition || TITLE.test(text)) || /^test(?: #?\d|.*:)/i.test(text)) return false;
  const rest = text.replace(/(?<=^(?:hello|welcome).*)!$/i, "").replace(OWNER, "");
  const [head = "", brand = ""] = BRAND.exec(rest) ?? [];
  const mayBeNamed = place === "opening" || (place === "first line" && hasEdition);
  return onlyNames(rest) || (mayBeNamed && !onlyNames(brand.split(" ")[0]!) && onlyNames(rest.slice(head.length)));
}
