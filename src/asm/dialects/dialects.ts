/** The points on which assemblers give different bytes for the same words. */
import { Level } from "../operators.ts";

export interface Traits {
  /** Every result is cut to 16 bits. */
  readonly wraps: boolean;
  /** How `/` and MOD take a number whose bit 15 is set. */
  readonly division: "unsigned" | "signed" | "exact";
  /** `<` and `>` are LT and GT. */
  readonly unsignedSigns: boolean;
  /** How tightly HIGH and LOW bind. */
  readonly byteLevel: number;
  readonly minusLevel: number;
  /** `2*-3` and `1+HIGH X` need parentheses. */
  readonly prefixesLead: boolean;
  readonly truth: "odd" | "not zero" | "neither zero nor NOT 1";
  /** In 'AB', the first is the low byte. */
  readonly lowLetterFirst: "never" | "where a byte is wanted" | "always";
  /** `$` moves on with each item of a DB or DW. */
  readonly dollarMoves: boolean;
  readonly escapes: boolean;
  readonly bangEndsComment: boolean;
  /** `^` and `%` are operators, `%101` is binary, and `*` is the present address. */
  readonly newerSigns: boolean;
  /** All outside strings is put in upper case. So are a macro's arguments, and `'&p'` names no parameter. */
  readonly upperCaseArguments: boolean;
  /** In a string, `P&` marks a parameter as `&P` does. */
  readonly ampersandMayTrail: boolean;
  /** The signs that may be part of a name, and yet part it from a parameter in a string. */
  readonly parameterEnds: "" | "." | ".$_";
  /** What a space is in a macro's argument. */
  readonly spaceInArgument: "text" | "a comma" | "an error";
  /** `IRPC X, AB` has no characters. */
  readonly spaceEndsText: boolean;
  /** Where `%` starts a value in a macro's argument. */
  readonly percentValue: "first" | "anywhere" | "first, unless binary";
  /** What makes the next character of a macro's argument plain text. */
  readonly argumentEscape: "^" | "!" | "! before a sign";
  /** `<` opens brackets in the middle of an argument too. */
  readonly bracketsOpenAnywhere: boolean;
  /** A comma in parentheses does not end an argument. */
  readonly parenthesesGroup: boolean;
  /** Parameters are looked for in an argument too, after its first word. */
  readonly rereadsArguments: boolean;
  /** An empty argument is a NUL character to a string, IRPC and IFIDN. */
  readonly emptyIsNul: boolean;
  /** Where an argument leaves a DW, DS, IF, ORG or REPT with no value, it is 0. */
  readonly missingIsZero: boolean;
  /** The `H` of `10H` may be a parameter. */
  readonly suffixIsName: boolean;
  /** IFDEF finds registers, and names that are defined further down. */
  readonly ifdefSeesAll: boolean;
  /** Only the low byte of a shift's count is used. */
  readonly shiftsByByte: boolean;
  /** IFIDN minds letter case, and IFB spaces. */
  readonly comparesExactly: boolean;
  /** IRPC takes quotes for characters like any other. */
  readonly quotesAreText: boolean;
  /** IRPC with no characters runs its body once. */
  readonly emptyTextRuns: boolean;
  /** `label: ORG` names the address before the move. */
  readonly labelBeforeOrg: boolean;
  /** `LD A,(X)+1` reads memory. */
  readonly parenthesisReads: boolean;
}

export type Trait = keyof Traits;

/** What each is about, to follow "They differ on". */
export const SUBJECTS: Record<Trait, string> = {
  wraps: "whether values are cut to 16 bits",
  division: "how to divide a negative number, or one from 8000H up",
  unsignedSigns: "whether < and > know negative numbers",
  byteLevel: "how much of an expression HIGH and LOW apply to",
  minusLevel: "how much of an expression a minus sign applies to",
  prefixesLead: "whether one operator may follow another",
  truth: "whether IF takes an even number, such as NOT 1, as true",
  lowLetterFirst: "the order of two letters in a word",
  dollarMoves: "whether $ moves on with each item of a list",
  escapes: "whether a backslash starts an escape",
  bangEndsComment: 'whether "!" ends a comment',
  newerSigns: "what ^, % and * mean in an expression",
  upperCaseArguments: "the letter case of a macro's parameter or argument in a string",
  ampersandMayTrail: "whether a & after a word in a string marks a parameter",
  parameterEnds: "where a parameter in a string starts or ends",
  spaceInArgument: "whether a space ends a macro's argument",
  spaceEndsText: "whether a space may come before IRPC's text",
  percentValue: "what % means in a macro's argument",
  argumentEscape: "whether ! and ^ are escapes in a macro's argument",
  bracketsOpenAnywhere: "whether < opens brackets in the middle of a macro's argument",
  parenthesesGroup: "whether a comma in parentheses ends a macro's argument",
  rereadsArguments: "whether a parameter's name is replaced inside an argument",
  emptyIsNul: "whether an empty argument is a NUL character",
  missingIsZero: "whether a missing value is 0",
  suffixIsName: "whether the letters that end a number may be a macro's parameter",
  ifdefSeesAll: "whether IFDEF finds a register, or a name that is defined further down",
  shiftsByByte: "a shift by 256 or more",
  comparesExactly: "whether letter case and spaces count when text is compared",
  quotesAreText: "whether IRPC counts quotes among its characters",
  emptyTextRuns: "whether IRPC runs once when it has no characters",
  labelBeforeOrg: "the address of a label beside ORG",
  parenthesisReads: "whether an operand that starts with a parenthesis reads memory",
};

const modern: Traits = {
  wraps: false,
  division: "exact",
  unsignedSigns: false,
  byteLevel: Level.prefix,
  minusLevel: Level.negation,
  prefixesLead: false,
  truth: "neither zero nor NOT 1",
  lowLetterFirst: "never",
  dollarMoves: true,
  escapes: true,
  bangEndsComment: false,
  newerSigns: true,
  upperCaseArguments: false,
  ampersandMayTrail: true,
  parameterEnds: ".",
  spaceInArgument: "text",
  spaceEndsText: false,
  percentValue: "first, unless binary",
  argumentEscape: "! before a sign",
  bracketsOpenAnywhere: false,
  parenthesesGroup: true,
  rereadsArguments: false,
  emptyIsNul: false,
  missingIsZero: false,
  suffixIsName: false,
  ifdefSeesAll: false,
  shiftsByByte: false,
  comparesExactly: false,
  quotesAreText: false,
  emptyTextRuns: false,
  labelBeforeOrg: false,
  parenthesisReads: false,
};

/** The old assemblers' traits are from running the programs: see test/fixtures/asm. */
const old: Traits = {
  ...modern,
  wraps: true,
  division: "unsigned",
  unsignedSigns: true,
  truth: "odd",
  escapes: false,
  newerSigns: false,
  parameterEnds: ".$_",
  spaceInArgument: "an error",
  percentValue: "first",
  argumentEscape: "!",
  bracketsOpenAnywhere: true,
  parenthesesGroup: false,
  suffixIsName: true,
  quotesAreText: true,
};

const intel: Traits = {
  ...old,
  lowLetterFirst: "where a byte is wanted",
  dollarMoves: false,
  suffixIsName: false,
  shiftsByByte: true,
  emptyTextRuns: true,
  labelBeforeOrg: true,
};

const dri: Traits = {
  ...old,
  byteLevel: 0,
  prefixesLead: true,
  lowLetterFirst: "always",
  bangEndsComment: true,
  upperCaseArguments: true,
  argumentEscape: "^",
  rereadsArguments: true,
  emptyTextRuns: true,
};

const m80: Traits = {
  ...old,
  division: "signed",
  minusLevel: Level.prefix,
  truth: "not zero",
  ampersandMayTrail: false,
  parameterEnds: "",
  spaceInArgument: "a comma",
  spaceEndsText: true,
  percentValue: "anywhere",
  emptyIsNul: true,
  missingIsZero: true,
  ifdefSeesAll: true,
  comparesExactly: true,
  labelBeforeOrg: true,
  parenthesisReads: true,
};

export const DIALECTS = { intel, dri, m80, modern };

export type Dialect = keyof typeof DIALECTS;

export const MAKERS: Record<Dialect, string> = {
  intel: "Intel's assembler",
  dri: "Digital Research's ASM and MAC",
  m80: "Microsoft's M80",
  modern: "newer assemblers",
};

/** A comment, so that the source's own assembler still takes it. */
export const dialectLine = (dialect: Dialect): string => `; dialect: ${dialect}`;

const DIALECT_LINE = new RegExp(
  String.raw`^\ufeff?[ \t]*;+[ \t]*dialect[ \t:=]+(${Object.keys(DIALECTS).join("|")})[ \t]*$`,
  "im",
);

export const statedDialect = (source: string): Dialect | undefined =>
  DIALECT_LINE.exec(source)?.[1]?.toLowerCase() as Dialect | undefined;
