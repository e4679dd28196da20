/** The one expression language of the assembler and the debugger. An expression is parsed once, into closures. */
import type { Arithmetic } from "./arithmetic.ts";
import { Mistake, quoted, type Span } from "./mistake.ts";
import { BINARY, type Evaluate, Level, lowWord, UNARY } from "./operators.ts";
import { NAME, NUMBER, numberValue, STRING, stringBytes } from "./tokens.ts";

/** What the names in an expression mean. */
export interface Vocabulary<T> {
  readonly arithmetic: Arithmetic<T>;
  /** How to get a name's value, or undefined if it means nothing. `$` is a name too. */
  name(name: string, at: number): Evaluate<T> | undefined;
  /** Whether the `LOW` of `LOW+1` is a name. It is, unless this says not. */
  isDefined?(name: string): boolean;
  /** Serves `PEEK(address)` and `[address]`, which read a byte, and `{address}`, which reads a word. */
  peek(address: T): T;
  /** Brackets and braces are only parentheses, as they are to some assemblers. */
  readonly bracketsGroup?: boolean;
  /** Of numbers that name no base; 10 unless given. */
  readonly radix?: number;
  readonly quirks?: Quirks;
  /** No binary operator binds more tightly than another, as in TASM. */
  readonly leftToRight?: boolean;
}

/** Where an old assembler reads an expression in its own way. Each is asked only where it may matter. */
export interface Quirks {
  /** The binary operator that one stands for. */
  synonym(key: string): string;
  /** How tightly a prefix binds, if not as usual. */
  level(key: string): number | undefined;
  /** Whether `^` and `%` mean anything, and `*` is the present address. */
  newerSigns(): boolean;
  /** Whether a prefix may follow an operator that binds more tightly. `hasSpare`: a looser one waits with its value. */
  prefixesFollow(hasSpare: boolean): boolean;
  escapes(): boolean;
  lowLetterFirst(): boolean;
}

/** The levels up to which Digital Research's assemblers read each prefix rightly. */
const LEADING: Record<string, number> = { "-": Level.sum, "+": Level.sum, NOT: Level.wordNot, HIGH: 0, LOW: 0 };

/** These are operators only before a parenthesis. */
const FUNCTIONS = new Map([
  ["HI", UNARY.get("HIGH")!],
  ["LO", UNARY.get("LOW")!],
]);

const NONE = Number.POSITIVE_INFINITY;
const MOST_TOKENS = 1000;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

const TOKEN = new RegExp(String.raw`(${NUMBER})|(${NAME})|(${STRING})|[<>=!]=|<>|<<|>>|&&|\|\||\S`, "gi");

interface Token extends Span {
  readonly kind: "number" | "name" | "string" | "sign";
  /** In upper case. */
  readonly key: string;
}

function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const kind = match[1] ? "number" : match[2] ? "name" : match[3] ? "string" : "sign";
    if (tokens.push({ kind, text: match[0], key: match[0].toUpperCase(), at: match.index }) > MOST_TOKENS) {
      throw new Mistake({ text, at: 0 }, `The expression has over ${MOST_TOKENS} parts.`, "Split it up.");
    }
  }
  return tokens;
}

/** Throws a `Mistake` if the text is not an expression. */
export function compileExpression<T>(text: string, vocabulary: Vocabulary<T>): Evaluate<T> {
  const { arithmetic: n, peek, bracketsGroup, radix = 10, quirks, leftToRight } = vocabulary;
  const tokens = tokenize(text);
  let next = 0;
  let lastOperator: number | undefined;
  /** The level of the loosest binary operator that waits for its second value; -1 for one outside the parentheses. */
  let waiting = NONE;

  function within(level: number, loosest: number): Evaluate<T> {
    const outer = waiting;
    waiting = loosest;
    const inner = expression(level);
    waiting = outer;
    return inner;
  }

  function expression(level: number): Evaluate<T> {
    let left = operand(level);
    for (let compared = false; ; ) {
      const token = tokens[next];
      const operator = token && BINARY.get(token.key);
      if (!operator) return left;
      const binding = leftToRight ? Level.either : operator[0];
      if (binding < level) return left;
      if ((token.key === "^" || token.key === "%") && quirks?.newerSigns() === false) {
        throw new Mistake(token, `In this dialect, ${quoted(token.text)} is not an operator.`, "Write XOR or MOD.");
      }
      const isComparison = operator[0] === Level.comparison;
      if (compared && isComparison && !leftToRight && token.kind === "sign") {
        throw new Mistake(token, "One comparison follows another.", "Join them with && or add parentheses.");
      }
      compared = isComparison;
      const [, apply] = isComparison && quirks ? BINARY.get(quirks.synonym(token.key))! : operator;
      next++;
      const [a, b] = [left, within(binding + 1, Math.min(waiting, binding))];
      left = () => apply(n, a(), b);
    }
  }

  function operand(level: number): Evaluate<T> {
    const token = tokens[next++];
    if (!token) throw new Mistake({ text: "", at: text.length }, "A value is missing.", "Add a number or a name.");
    if (token.kind === "number") return constant(numberValue(token, radix));
    if (token.kind === "string") return constant(characters(token, quirks));
    const unary = UNARY.get(token.key) ?? (tokens[next]?.text === "(" ? FUNCTIONS.get(token.key) : undefined);
    if (unary && !isOrdinaryName(token)) {
      const leading = LEADING[token.key] ?? level;
      const before = tokens[next - 2];
      const isDoubled = before?.kind === "name" && LEADING[before.key] === leading;
      if ((level > leading || isDoubled) && quirks?.prefixesFollow(waiting < leading) === false) {
        throw new Mistake(token, "In this dialect, one operator cannot follow another.", "Add parentheses.");
      }
      lastOperator ??= tokens.findLastIndex(({ key }) => BINARY.has(key));
      const a = expression(Math.max(level, (lastOperator >= next ? quirks?.level(token.key) : undefined) ?? unary[0]));
      return () => unary[1](n, a());
    }
    if (token.key === "PEEK" && tokens[next]?.text === "(") return byteAt(bracketed(tokens[next++]!));
    if (token.kind === "name") return name(token);
    if (token.text === "*" && quirks?.newerSigns() !== false) return name({ ...token, text: "$" });
    if (token.text === "%" && tokens[next]?.kind === "number" && quirks?.newerSigns() !== false) {
      return constant(numberValue({ ...token, text: `%${tokens[next++]!.text}` }, radix));
    }
    if (token.text in CLOSERS) return bracketed(token);
    throw unexpected(token);
  }

  /** Old programs have labels called LOW and HIGH. */
  function isOrdinaryName(token: Token): boolean {
    const after = tokens[next];
    if (token.kind !== "name") return false;
    if (after?.text === "+") return vocabulary.isDefined?.(token.text) ?? true;
    return !after || (after.kind === "sign" && /^[)\]}/]$/.test(after.text));
  }

  function name(token: Token): Evaluate<T> {
    const value = vocabulary.name(token.text, token.at);
    if (value) return value;
    throw unknownName(token);
  }

  function byteAt(address: Evaluate<T>): Evaluate<T> {
    return () => peek(lowWord(n, address()));
  }

  function constant(number: number): Evaluate<T> {
    const value = n.of(number);
    return () => value;
  }

  function bracketed(open: Token): Evaluate<T> {
    const inner = within(0, waiting === NONE ? NONE : -1);
    const close = tokens[next++];
    if (!close) throw new Mistake(open, `This "${open.text}" is never closed.`, `Add "${CLOSERS[open.text]}".`);
    if (close.text !== CLOSERS[open.text]) throw unexpected(close);
    if (bracketsGroup || open.text === "(") return inner;
    if (open.text === "[") return byteAt(inner);
    return () => {
      const address = inner();
      return n.or(peek(lowWord(n, address)), n.shiftLeft(peek(lowWord(n, n.add(address, n.of(1)))), n.of(8)));
    };
  }

  const whole = expression(0);
  if (next < tokens.length) throw unexpected(tokens[next]!);
  return whole;
}

function characters(token: Token, quirks: Quirks | undefined): number {
  const codes = stringBytes(token, quirks?.escapes)!;
  if (codes.length === 2 && quirks?.lowLetterFirst()) codes.reverse();
  if (codes.length <= 2) return codes.reduce((value, code) => (value << 8) | code, 0);
  throw new Mistake(token, "A string used as a value has at most two characters.", "Put longer text in a DB.");
}

function unexpected(token: Token): Mistake {
  if (/^['"]$/.test(token.text)) return new Mistake(token, "This string is never closed.", `Add ${token.text}.`);
  return new Mistake(
    token,
    `${quoted(token.text)} was not expected here.`,
    "Look for a missing value, operator or comma, or a comment without its semicolon.",
  );
}

export function unknownName(span: Span): Mistake {
  const digits = /^([\da-f]+)h$|^([\da-f]{2,4})$/i.exec(span.text);
  const remedy = digits
    ? `If it is a hexadecimal number, write 0${digits[1] ?? digits[2]}H.`
    : "Check its spelling, or define it.";
  return new Mistake(span, `${quoted(span.text)} is not defined.`, remedy);
}
