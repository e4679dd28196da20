/** Finds the values on one line of a log. It is thorough and slow: the reader remembers what it finds. */
import { OPCODES } from "../../cpu/opcodes.ts";

export interface LogToken {
  /** A field, a flag, `count`, or `#0`, `#1`... for numbers with no label. */
  readonly name: string;
  /** The label as written, if any, and where it starts. */
  readonly key: string;
  readonly keyAt: number;
  /** Tells `PC=` from `PC:`, and `CC 06A0` from the flags of a log that calls them `F`. */
  readonly identity: string;
  /** The value, without any `0x`, `$` or `H`, and where it starts. */
  readonly text: string;
  readonly start: number;
  /** What a mark, a legend or a template says: the radix, or the order of flag digits. */
  readonly radix?: number | undefined;
  readonly order?: string | undefined;
}

export type LineScanner = (line: string) => LogToken[];

/** Each name, and then its other spellings, in lower case and without underscores. */
const SPELLINGS = `a acc accumulator, b, c, d, e, h, l, af psw, bc, de, hl, sp stackpointer, pc addr address ip programcounter,
  f flags flag fl flg flgs cc sr status, s sf sign, z zf zero, p pf parity pv, cy cf carry,
  ac hf hc aux auxcarry auxiliarycarry halfcarry acf, op opcode opc ir, count n i step steps icount instructions counter,
  cycles cyc cycle cycs clk clock clocks t tstates states ticks totalcycles cyclecount`;
const NAMES = new Map(
  SPELLINGS.split(/,\s+/).flatMap((keys) => keys.split(" ").map((key, _, [name]) => [key, name] as const)),
);

/** A label that spells out the order of its digits, such as SZAPC. */
const FLAG_ORDER = /^(?=.*s)(?=.*z)[szapchyvxn01_-]{4,8}$/i;

export function fieldNamed(key: string): string | undefined {
  if (FLAG_ORDER.test(key)) return "f";
  const plain = key.toLowerCase().replaceAll("_", "");
  return NAMES.get(plain) ?? NAMES.get(plain.replace(/^(?!reg(ister)?s$)(register|reg|flag|r(?=.$))|(flag|reg)$/, ""));
}

const mnemonics = (opcodes: typeof OPCODES) => [...new Set(opcodes.map(({ mnemonic }) => mnemonic))].join("|");
const ZILOG = "ld|inc|dec|and|or|xor|cp|ex|sbc|halt|rlca|rrca|rla|rra|cpl|scf|ccf";
export const WITH_OPERANDS = mnemonics(OPCODES.filter(({ operands }) => operands.length > 0));
const sticky = (...source: Parameters<typeof String.raw>) => new RegExp(String.raw(...source), "diy");

const MARK = String.raw`(?<mark>0x|0o|0b(?=[01]{8})|(?<=\b(?:f|flags)\W{1,3})0b(?=[01])|#?\$|#|&h?)?`;
/** What runs on as a time or a date does is no value. */
const number = (grouped: string) =>
  String.raw`${MARK}(?<value>${grouped}-?[\da-f]+|true|false|yes|no|[tyn])(?<suffix>h)?(?!\w|[:.]\d|-\d\d-|(?<![\da-f]{3})\/[\da-f]{2}\b(?![:=]))`;
const LETTERS = String.raw`[szapchyvxni01._-]+(?![\w.-]|"?\s*[:=])`;
const KEY = sticky`(?<key>sz[\w-]{2,6}(?=\s*[:=])|[a-z]\w*)(?<gap>["')\]]?(?:\s*(?:=>|->|[:=])\s*["']?|[[(]|\s+))`;
const VALUE = sticky`\[?${number(String.raw`\d{1,3}(?:[,_']\d{3})+|(?<=\b(?:bc|de|hl) ?[:=] ?)[\da-f]{2} [\da-f]{2}(?! ?[:=])|`)}`;
/** As in `(s,z,ac,p,cy): 01110`. */
const LEGEND = sticky`(?<key>(?:(?:ac|cy|[szapchx01-])[ ,|/]+){3,7}(?:ac|cy|[szapch]))[)\]"']*\s*[:=]?\s*[[("']?(?<value>[01](?:[ ,|/]*[01]){3,7})\b`;
const FLAG_LETTERS = sticky`[[(<](?<value>[a-z ,|._-]*)[\])>]|(?<loose>(?:${LETTERS}(?: ${LETTERS}(?! [$\d]))*)?)(?!\w+(?!\w|\s*[:=]))`;
/** The start of an instruction such as `MVI A 12`, which would otherwise read as a register and its value. */
const DISASSEMBLY = sticky`(?:ld|${WITH_OPERANDS})\s+[a-z]{1,3}\b(?!\s*[:=])`;
const CODE = sticky`\((?<value>[\da-f]{2} [\da-f]{2} [\da-f]{2})(?: [\da-f]{2})?\)`;
/** An address is known by the instruction after it, even with console text stuck to its front. */
const INSTRUCTION = String.raw`(?:(?:0x)?[\da-f]{2}[\s:|]+){0,3}(?:${mnemonics(OPCODES)}|${ZILOG})\b(?!\s*[:=])`;
const ADDRESS = new RegExp(String.raw`(?<value>[\da-f]{4})h?[\]:|\s-]+${INSTRUCTION}`, "di");
const BARE_FLAGS = sticky`(?![\w.-]*([a-z])[\w.-]*\1)(?<value>[szapchyvi._-]{4,8})(?![\w.-])`;
const BRACKETED_FLAGS = /(?<!\w)(?<gap>\[)(?<value>[szapchyvi ,|._-]*)\]/dgi;
const BARE_NUMBER = sticky`${number("")}`;
const UNLABELLED = Object.entries({ op: CODE, "": DISASSEMBLY, f: BARE_FLAGS, "#": BARE_NUMBER });
const WORD_START = /(?<!\w)\w|(?<![\w.-])[.-]|\(/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with Escape
export const COLOUR_CODE = /\x1b\[[\d;]*m/g;
/** Look like registers, but are a row of memory, the byte at a pair, and a logger's place in its source. */
const MEMORY = /\b(?:pc|sp|hl)\W{1,4}(?:[\da-f]{2} +){2,}[\da-f]{2}\b|[[(*@](?:bc|de|hl|sp|pc)[)\]] *[:=] *\w+/gi;
const SOURCE_PLACE = /\w\.[ch]:\d+/g;

const endOf = (match: RegExpExecArray) => match.index + match[0].length;
const blanked = (line: string, pattern: RegExp) => line.replace(pattern, (text) => " ".repeat(text.length));
export const plainLine = (line: string): string => blanked(line, COLOUR_CODE).replaceAll("\xc2\xa0", "  ");

/** One letter for each flag that a legend names. */
export const flagOrder = (key: string): string => key.toLowerCase().replace(/(?<=\ba)[cf]\b|(?<=\bc)y\b|[ ,|/]/g, "");

function matchAt(pattern: RegExp, line: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(line);
}

function tokenOf(name: string, match: RegExpExecArray, group = "value", label?: RegExpExecArray): LogToken {
  const { [group]: text, mark, suffix } = match.groups!;
  const { key = "", gap = "" } = label?.groups ?? {};
  const start = match.indices!.groups![group]![0];
  const identity = `${name} ${key.toLowerCase()}${gap.replace(/[\s"']/g, "")}`;
  const radix = (mark ?? suffix) ? ({ "0o": 8, "0b": 2 }[mark!] ?? 16) : undefined;
  const order = name === "f" && FLAG_ORDER.test(flagOrder(key)) ? flagOrder(key) : undefined;
  return { name, key, keyAt: label?.index ?? start, identity, text: text!, start, radix, order };
}

/** At most one token of each identity: the last. */
export function scanLine(text: string): LogToken[] {
  const line = blanked(plainLine(text), MEMORY);
  const tokens = looseTokens(/\.[abde] *[:=]/.test(line) ? line : blanked(line, SOURCE_PLACE));
  return [...new Map(withShortFlags(tokens).map((token) => [token.identity, token])).values()];
}

function looseTokens(line: string): LogToken[] {
  const [address, [flags, rival]] = [ADDRESS.exec(line), line.matchAll(BRACKETED_FLAGS)];
  const tokens = address ? [tokenOf("pc", address)] : [];
  for (let at = 0, bare = 0, word = matchAt(WORD_START, line, 0); word; word = matchAt(WORD_START, line, at)) {
    const labelled = labelledAt(line, word.index);
    const [name, pattern] = UNLABELLED.find(([, each]) => !labelled && matchAt(each, line, word!.index)) ?? [];
    const match = pattern && matchAt(pattern, line, word.index)!;
    at = labelled?.end ?? (match ? endOf(match) : word.index + 1);
    if (labelled || name) tokens.push(labelled?.token ?? tokenOf(name === "#" ? `#${bare++}` : name!, match!));
  }
  return flags && !rival ? [...tokens, tokenOf("f", flags, "value", flags)] : tokens;
}

function labelledAt(line: string, at: number): { token: LogToken; end: number } | undefined {
  const legend = matchAt(LEGEND, line, at);
  const listed = legend && tokenOf("f", legend, "value", legend);
  if (listed?.order) return { token: listed, end: endOf(legend!) };
  const label = matchAt(KEY, line, at);
  const name = label && fieldNamed(label.groups!.key!);
  if (!name) return undefined;
  const { key, gap } = label.groups!;
  const spaced = !/[:=>[(]/.test(gap!);
  const digits = matchAt(VALUE, line, endOf(label));
  const letters = name === "f" && matchAt(FLAG_LETTERS, line, endOf(label) - Number(/[[(]/.test(gap!)));
  if (digits) {
    // In `DCR B  C=1` and `F:  A=00`, what looks like a value is the next label; in `F: AC P` and `[S AC]`, letters.
    const isLabel = /\s$/.test(gap!) && /^\[?[a-f]{1,2}\s*[:=]/i.test(line.slice(digits.index, digits.index + 5));
    const isStray = spaced && /^(?:[a-f] {1,4}[$\d]|(?:ac?|c)(?: [pcy -]*)?\])/i.test(line.slice(digits.index));
    const isLetters = letters && endOf(letters) > endOf(digits) && !/\d/.test(digits[0]);
    if (!isLabel && !isStray && !isLetters) return { token: tokenOf(name, digits, "value", label), end: endOf(digits) };
  }
  if (!letters || (spaced && (letters[0] === "" || FLAG_ORDER.test(key!)))) return undefined;
  if (matchAt(LEGEND, line, letters.index + 1)) return undefined;
  const group = letters.groups!.value === undefined ? "loose" : "value";
  return { token: tokenOf(name, letters, group, label), end: endOf(letters) };
}

const CELL = /[^\s,;|"]+/g;

/** For the rows under a line that holds nothing but labels, such as `pc,a,b,c`. */
export function tableScanner(heading: string): LineScanner | undefined {
  const keys = heading.replace(/^[^\w"]+/, "").match(CELL) ?? [];
  if (keys.filter(fieldNamed).length < Math.max(2, keys.length * 0.6) || /[:=]|\b\d/.test(heading)) return undefined;
  return (text) => {
    // A heading may come again, and AF, BC and DE look like numbers.
    const line = text === heading ? "" : plainLine(text);
    const cells = [...line.matchAll(CELL)].slice(0, keys.length).flatMap(({ index }, column) => {
      const [key, name] = [keys[column]!, fieldNamed(keys[column]!)];
      const value = matchAt(BARE_NUMBER, line, index) ?? (name === "f" ? matchAt(BARE_FLAGS, line, index) : null);
      const order = FLAG_ORDER.test(key) ? flagOrder(key) : undefined;
      return name && value ? [{ ...tokenOf(name, value), key, order, identity: String(column) }] : [];
    });
    return withShortFlags(cells);
  };
}

/** The flag that each of these may stand for, and the registers that it would lie between otherwise. */
const SHORT_FLAGS = { c: ["cy", "b", "d"], a: ["ac", "", "b"], h: ["ac", "e", "l"], af: ["ac", "", "bc"] };

/** `C=true` is the carry and not the register, and so is `C=1` beside `Z=0`. */
function withShortFlags(tokens: LogToken[]): LogToken[] {
  const has = (wanted: string) => tokens.some(({ name }) => name === wanted);
  return tokens.map((token, index) => {
    const [flag, before, after] = SHORT_FLAGS[token.name as "c"] ?? [];
    const amongRegisters = tokens[index - 1]?.name === before || tokens[index + 1]?.name === after;
    const isBit = (/^(true|false|yes|no)$/i.test(token.text) || (has("z") && token.text.length === 1)) && !token.radix;
    return flag && isBit && !has(flag) && !amongRegisters ? { ...token, name: flag, identity: flag } : token;
  });
}
