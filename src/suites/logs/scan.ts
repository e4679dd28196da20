/** Finds the values on one line of a log. It is thorough and slow: the reader remembers what it finds. */
import { OPCODES } from "../../cpu/opcodes.ts";

export interface Token {
  /** A field, a flag, `af`, `count`, or `#0`, `#1`... for numbers with no label. */
  readonly name: string;
  /** The label as written, if any, and where it is. */
  readonly key: string;
  readonly keyAt: number;
  /** The value, without any `0x`, `$` or `H`, and where it is. */
  readonly text: string;
  readonly start: number;
  readonly markedHex: boolean;
}

/** Each name's other spellings, in lower case and without underscores. */
const SPELLINGS = {
  pc: "addr address ip programcounter",
  sp: "stackpointer",
  a: "acc accumulator",
  ...{ b: "", c: "", d: "", e: "", h: "", l: "", bc: "", de: "", hl: "" },
  af: "psw",
  f: "flags flag fl flg flgs cc sr status",
  s: "sf sign",
  z: "zf zero",
  ac: "hf hc aux auxcarry auxiliarycarry halfcarry acf",
  p: "pf parity pv",
  cy: "cf carry",
  op: "opcode opc ir",
  op2: "",
  op3: "",
  cycles: "cyc cycle cycs clk clock clocks t tstates states ticks totalcycles cyclecount",
  count: "n i step steps icount instructions counter",
};
const NAMES = new Map(
  Object.entries(SPELLINGS).flatMap(([name, others]) => `${name} ${others}`.match(/\w+/g)!.map((key) => [key, name])),
);

/** A label that spells out the order of its digits, such as SZAPC. */
export const FLAG_ORDER = /^(?=.*s)(?=.*z)[szapchyvxn01_-]{4,8}$/i;

function nameOf(key: string): string | undefined {
  if (FLAG_ORDER.test(key)) return "f";
  const plain = key.toLowerCase().replaceAll("_", "");
  return NAMES.get(plain) ?? NAMES.get(plain.replace(/^(reg|flag)|flag$/, ""));
}

const mnemonics = (opcodes: typeof OPCODES) => [...new Set(opcodes.map(({ mnemonic }) => mnemonic))].join("|");
const ZILOG = "ld|inc|dec|and|or|xor|cp|ex|sbc|halt|rlca|rrca|rla|rra|cpl|scf|ccf";
const sticky = (source: string) => new RegExp(source, "diy");

const NUMBER = String.raw`(?<mark>0x|#?\$|#|&)?(?:0b(?=[01]{8}))?(?<value>-?[\da-f]+|true|false)(?<suffix>h)?(?!\w)`;
const LETTERS = String.raw`[szapchyvxni01._-]+(?![\w.-]|"?\s*[:=])`;
const KEY = sticky(String.raw`(?<key>sz[\w-]{2,6}(?=\s*[:=])|[a-z]\w*)["')\]]?(?<gap>\s*[:=]\s*["']?|[[(]|\s+)`);
const VALUE = sticky(String.raw`\[?${NUMBER}`);
const FLAG_LETTERS = sticky(
  String.raw`[[(<](?<value>[a-z ,|._-]*)[\])>]|(?<loose>(?:${LETTERS}(?: ${LETTERS}(?! [$\d]))*)?)(?!\w+(?!\w|\s*[:=]))`,
);
/** The start of an instruction such as `MVI A 12`, which would otherwise read as a register and its value. */
const DISASSEMBLY = sticky(
  String.raw`(?:ld|${mnemonics(OPCODES.filter(({ operands }) => operands.length > 0))})\s+[a-z]{1,3}\b(?!\s*[:=])`,
);
const CODE = sticky(String.raw`\((?<op>[\da-f]{2}) (?<op2>[\da-f]{2}) (?<op3>[\da-f]{2})(?: [\da-f]{2})?\)`);
/** An address is known by the instruction after it, even with console text stuck to its front. */
const ADDRESS = new RegExp(
  String.raw`(?<value>[\da-f]{4})h?[\]:|\s-]+(?:(?:0x)?[\da-f]{2}[\s:|]+){0,3}(?:${mnemonics(OPCODES)}|${ZILOG})\b(?!\s*[:=])`,
  "di",
);
const BARE_FLAGS = sticky(String.raw`(?![\w.-]*([a-z])[\w.-]*\1)(?<value>[szapchyv._-]{4,8})(?![\w.-])`);
const BARE_NUMBER = sticky(NUMBER);
const WORD_START = /(?<!\w)\w|(?<![\w.-])[.-]|\(/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with Escape
export const COLOUR = /\x1b\[[\d;]*m/g;
const NO_BREAK_SPACE = "\xc2\xa0";

function matchAt(pattern: RegExp, line: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(line);
}

const endOf = (match: RegExpExecArray) => match.index + match[0].length;

function tokenOf(name: string, match: RegExpExecArray, group = "value", key = "", keyAt = 0): Token {
  const { [group]: text, mark, suffix } = match.groups!;
  return { name, key, keyAt, text: text!, start: match.indices!.groups![group]![0], markedHex: !!(mark ?? suffix) };
}

/** `CC 06A0` is not the flags of a log that calls them `F`. */
export const identity = ({ name, key }: Pick<Token, "name" | "key">): string => `${name} ${key.toLowerCase()}`;

/** At most one token of each identity: the last. `header` names the columns of a log that is a table. */
export function scan(text: string, header?: readonly string[]): Token[] {
  const line = text.replace(COLOUR, (code) => " ".repeat(code.length)).replaceAll(NO_BREAK_SPACE, "  ");
  const tokens = header ? cells(line, header) : looseTokens(line);
  return [...new Map(withShortFlags(tokens).map((token) => [identity(token), token])).values()];
}

function looseTokens(line: string): Token[] {
  const address = ADDRESS.exec(line);
  const tokens: Token[] = [];
  let bare = 0;
  for (let at = 0, word = matchAt(WORD_START, line, 0); word; word = matchAt(WORD_START, line, at)) {
    const { index } = word;
    const labelled = labelledAt(line, index);
    const code = matchAt(CODE, line, index);
    const flags = matchAt(BARE_FLAGS, line, index);
    const number = matchAt(BARE_NUMBER, line, index);
    const other = code ?? matchAt(DISASSEMBLY, line, index) ?? flags ?? number;
    at = labelled?.end ?? (other ? endOf(other) : index + 1);
    if (labelled) tokens.push(labelled.token);
    else if (code) tokens.push(...["op", "op2", "op3"].map((name) => tokenOf(name, code, name)));
    else if (flags && other === flags) tokens.push(tokenOf("f", flags));
    else if (number && other === number) tokens.push(tokenOf(`#${bare++}`, number));
  }
  return address ? [tokenOf("pc", address), ...tokens] : tokens;
}

function labelledAt(line: string, at: number): { token: Token; end: number } | undefined {
  const label = matchAt(KEY, line, at);
  const name = label && nameOf(label.groups!.key!);
  if (!name) return undefined;
  const { key, gap } = label.groups!;
  const spaced = gap!.trim() === "";
  const number = matchAt(VALUE, line, endOf(label));
  const letters = name === "f" && matchAt(FLAG_LETTERS, line, endOf(label) - Number(/[[(]/.test(gap!)));
  if (number) {
    // In `DCR B  C=1` and `F:  A=00`, what looks like a value is the next label; in `F: AC P`, it is letters.
    const isLabel = /\s$/.test(gap!) && /^[a-f]{1,2}\s*[:=]/i.test(line.slice(number.index, number.index + 4));
    const isStray = spaced && /^[a-f]$/i.test(number[0]);
    const isLetters = letters && endOf(letters) > endOf(number) && !/\d/.test(number[0]);
    if (!isLabel && !isStray && !isLetters)
      return { token: tokenOf(name, number, "value", key, at), end: endOf(number) };
  }
  if (!letters || (spaced && letters[0] === "")) return undefined;
  const group = letters.groups!.value === undefined ? "loose" : "value";
  return { token: tokenOf(name, letters, group, key, at), end: endOf(letters) };
}

const CELL = /[^\s,;|"]+/g;

/** The labels on a line that holds nothing else, such as `pc,a,b,c`. */
export function headerOf(line: string): string[] | undefined {
  const keys = line.replace(/^[^\w"]+/, "").match(CELL) ?? [];
  return keys.filter(nameOf).length >= Math.max(2, keys.length * 0.6) && !/[:=]|\b\d/.test(line) ? keys : undefined;
}

function cells(line: string, header: readonly string[]): Token[] {
  return [...line.matchAll(CELL)].slice(0, header.length).flatMap((cell, column) => {
    const key = header[column]!;
    const name = nameOf(key);
    const number = matchAt(BARE_NUMBER, line, cell.index);
    const value = number ?? (name === "f" ? matchAt(BARE_FLAGS, line, cell.index) : null);
    return name && value ? [{ ...tokenOf(name, value), key, keyAt: -1 }] : [];
  });
}

/** The flag that each of these may stand for, and the registers that it would lie between otherwise. */
const SHORT_FLAGS: Record<string, readonly [flag: string, before: string, after: string]> = {
  c: ["cy", "b", "d"],
  a: ["ac", "", "b"],
  h: ["ac", "e", "l"],
  af: ["ac", "", "bc"],
};

/** Beside `Z=0`, `C=1` is the carry and not the register. */
function withShortFlags(tokens: Token[]): Token[] {
  const has = (wanted: string) => tokens.some(({ name }) => name === wanted);
  if (!has("z")) return tokens;
  return tokens.map((token, index) => {
    const [flag, before, after] = SHORT_FLAGS[token.name] ?? [];
    const amongRegisters = tokens[index - 1]?.name === before || tokens[index + 1]?.name === after;
    const isBit = /^(.|true|false)$/i.test(token.text) && !token.markedHex;
    return flag && isBit && !has(flag) && !amongRegisters ? { ...token, name: flag } : token;
  });
}
