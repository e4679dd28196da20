/** What a source's spelling shows of the assembler that it was written for. */
import { STRING } from "../tokens.ts";

/** `intel`, `dri`, `m80` and `tasm` are habits of those assemblers. `modern` is what none of them takes. */
type Maker = "intel" | "dri" | "m80" | "modern" | "not dri" | "not m80" | "tasm" | "not tasm";
/** These tell only together with others. `lost on m80` is text that M80 would throw away without a word. */
type Hint = "lost on m80" | "lower case" | "segment" | "org" | "end";
export type Sign = Maker | Hint;

const words = (sign: Sign | undefined, list: string) => list.split(" ").map((word) => [word, sign] as const);

/** Any other directive is modern. */
const DIRECTIVES = new Map([
  ...words(undefined, "EQU SET DB DW DS IF ELSE ENDIF MACRO ENDM EXITM LOCAL REPT IRP IRPC MACLIB PUBLIC"),
  ...words(undefined, "NAME TITLE PAGE EJECT SPACE LIST NOLIST UNLIST $TITLE $EJECT ERROR"),
  ...words("segment", "ASEG CSEG DSEG"),
  ...words("org", "ORG"),
  ...words("end", "END"),
  ...words("intel", "STKLN"),
  ...words("not dri", "DEFB DEFW DEFS DEFM DEFL DC INCLUDE $INCLUDE ENTRY GLOBAL COND ENDC"),
  ...words("not dri", "IFDEF IFNDEF IFB IFNB IFIDN IFDIF IFE IFT IFF"),
  ...words("m80", ".8080 .Z80 .RADIX .COMMENT .PHASE .DEPHASE .PRINTX IF1 IF2 ASET SUBTTL"),
  ...words("m80", ".LIST .XLIST .LALL .SALL .XALL .SFCOND .LFCOND .TFCOND .CREF .XCREF"),
]);

export const directiveSign = (key: string): Sign | undefined => (DIRECTIVES.has(key) ? DIRECTIVES.get(key) : "modern");

/** TASM's directives all have a dot or a hash. Many assemblers have the second lot. */
const TASM = new Map([
  ...words("tasm", ".EQU .END #DEFINE #INCLUDE"),
  ...words(undefined, ".ORG .DB .DW .DS .BYTE .WORD .TEXT .BLOCK .SET = .TITLE .PAGE .EJECT .LIST .NOLIST .MODULE"),
  ...words(undefined, "#IF #IFDEF #IFNDEF #ELSE #ENDIF .IF .IFDEF .IFNDEF .ELSE .ENDIF .DEFINE .INCLUDE"),
]);

export const tasmSign = (key: string): Sign | undefined => (TASM.has(key) ? TASM.get(key) : "not tasm");

const SWITCH = "(?:NO)?(?:LIST|GEN|COND|XREF|SYMBOLS|PAGING|PRINT|OBJECT|(?:MACRO)?DEBUG|MACROFILE|TTY)";
const CONTROL = String.raw`(?:${SWITCH}|MOD85|SAVE|RESTORE|PAGEWIDTH|PAGELENGTH|TITLE|EJECT)\b\s*(?:\((?:'[^']*'|[^()'])*\)\s*)?`;
/** M80 has $TITLE and $EJECT too, so they show nothing. */
const CONTROLS = new RegExp(String.raw`^\$(?!TITLE|EJECT)\s*(?:${CONTROL})+(?:;|$)`, "i");

/** A line such as `$ NOLIST NOGEN`, which shapes the output of Intel's assembler. */
export const isIntelControl = (line: string): boolean => line[0] === "$" && CONTROLS.test(line);

const ANY_STRING = new RegExp(STRING, "g");
const ESCAPED = /^".*\\(?:[0nrt]|x[\da-fA-F]{2}|e\[)/;
const UNUSUAL = /[^a-z\d\s+*/(),'-]|\b0[xbo]|\d{5}|(?:hi|lo|peek)\(/i;
const IN_OPERANDS: readonly [RegExp, Sign][] = [
  [
    /[&|^~%#{[]|<<|>>|[=!]=|(?:^|[,(])\s*[<>!]|(?<![\w.?@$])(?:\$[\da-f]+\b|0x|0b[01]+\b|0o\d|(?:hi|lo|peek)\()/i,
    "modern",
  ],
  // No 16-bit assembler can hold these.
  [
    /(?<![\w.?@$])0*(?:(?:[1-9]\d{5,}|[7-9]\d{4}|6[6-9]\d{3}|65[6-9]\d\d|655[4-9]\d|6553[6-9])d?|[1-9a-f][\da-f]{4,}h)\b(?<=\b\d\w*)/i,
    "modern",
  ],
  [/(?<![\w.?@$])\d\w*\$/, "dri"],
  [/["_.]/, "not dri"],
  [/[<=>]|"\\/, "not m80"],
];

export function operandSigns(text: string): Sign[] {
  if (!UNUSUAL.test(text)) return [];
  const bare = text.replace(ANY_STRING, (string) => (ESCAPED.test(string) ? '"\\' : string[0]!));
  return IN_OPERANDS.flatMap(([pattern, sign]) => (pattern.test(bare) ? sign : []));
}
