/** What some assembler reads in a way of its own that is not imitated here. A source that may be for it is refused. */
import { Mistake, part } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import type { Dialect } from "./dialects.ts";

/** TASM has no dialect of its own, and is known only by its signs. */
export type Assembler = Dialect | "tasm";

const OLD = ["dri", "m80", "intel"] as const;
const RENAME = "Rename one of them.";

const ODDITIES = {
  bangAfterCall: [["dri"], 'MAC drops what follows a "!" in a macro call.', "Give each statement its own line."],
  percentInBrackets: [["m80"], 'M80 takes a "%" as the start of a value even in brackets.', 'Write "!%" for the sign.'],
  secondInString: [
    ["m80"],
    "M80 misreads the parameters that follow another in a line's strings.",
    "Give each its own DB.",
  ],
  joinInText: [["m80"], 'M80 keeps the "&" of a joined word that is then used as text.', "Pass the word whole."],
  semicolonInList: [["m80"], 'M80 takes a ";" in an IRP list as the end of an item.', "Put the item in <brackets>."],
  emptyBesideText: [
    ["m80"],
    'M80 does not take an argument for empty if a space follows its parameter, or a "&" leads it.',
    'Remove that, and start a comment there with ";;".',
  ],
  loneR: [["m80"], 'M80 makes a byte of the "R" that an empty argument leaves here.', "Put no space before a comma."],
  spaceInList: [["dri"], "MAC loses items of an IRP list that has a space before a comma.", "Remove the space."],
  prefixInside: [
    ["dri"],
    "ASM and MAC mix up the values here, where one operator follows another.",
    "Put the second, with its value, in parentheses.",
  ],
  nulOfExpression: [["intel"], "To Intel's assembler, NUL tests only the first word after it.", "Pass one word."],
  pairFromMemory: [
    ["m80"],
    "M80 reads memory here, since the operand starts with a parenthesis. Only the Z80 can do that for this pair.",
    'For the number itself, write "0+" before it.',
  ],
  quotedArgument: [
    ["intel"],
    "Intel's assembler changes an argument that is '' or has a \"!\" in quotes.",
    "Use a DB.",
  ],
  looseList: [OLD, "The old assemblers differ on where this list ends.", "Put all of it in one pair of <brackets>."],
  escapeInText: [
    ["dri", "intel"],
    "MAC and Intel's assembler take ^, !, % or '' in IRPC's text as escapes.",
    "Use a DB.",
  ],
  signInList: [["dri"], 'MAC misreads a "^" in an IRP list, and a "%" in its last item.', "Write the item without it."],
  localInString: [
    OLD,
    "Each assembler spells a LOCAL name in its own way, and this puts one in a string.",
    "Remove it.",
  ],
  sixLetters: [["intel"], "Intel's assembler reads only six letters of a name, so two names here are one.", RENAME],
  sixteenLetters: [["m80"], "M80 reads only 16 letters of a name, so two names here are one.", RENAME],
  dollarInName: [["dri"], 'ASM and MAC ignore a "$" in a name, so two names here are one.', RENAME],
  leftToRight: [
    ["tasm"],
    "This looks like a source for TASM, which works from left to right and so gets another value here.",
    "Add parentheses to show the order.",
  ],
} satisfies Record<string, readonly [whose: readonly Assembler[], message: string, remedy: string]>;

export type Oddity = keyof typeof ODDITIES;

/** What is left of a name to the assemblers that do not read all of it. */
export const STEMS = {
  sixLetters: (name: string) => name.slice(0, 6),
  sixteenLetters: (name: string) => name.slice(0, 16),
  dollarInName: (name: string) => name.replaceAll("$", ""),
} satisfies Partial<Record<Oddity, unknown>>;

/** Reports each oddity met that belongs to an assembler that the source may be for. Returns whether there was one. */
export function refuseOddities(pass: Pass, suspects: readonly Assembler[]): boolean {
  const met = pass.reading.oddities.filter(({ oddity }) => ODDITIES[oddity][0].some((one) => suspects.includes(one)));
  for (const { oddity, line } of met) {
    if (pass.diagnostics.isHopeless) break;
    const [, message, remedy] = ODDITIES[oddity];
    const otherwise = pass.reading.isStated ? "" : " If the source is for another assembler, name it with --dialect.";
    pass.report(new Mistake(part({ text: line.text, at: 0 }, 0), message, remedy + otherwise), line);
  }
  return met.length > 0;
}
