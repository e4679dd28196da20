/** The arguments of a macro call, IRP or IFIDN, as each dialect splits them. */
import type { DialectReading } from "../dialects/reading.ts";
import { Mistake, Slip, type Span } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import { type Statement, splitOperands } from "../statement.ts";
import { STRING } from "../tokens.ts";

const PIECE = new RegExp(String.raw`${STRING}|\s+|[^'"!^%<>(),;\s]+|.`, "y");

interface Piece extends Span {
  /** It followed an escape, so is only text. */
  readonly isEscaped: boolean;
  /** How many angle brackets are round it. A bracket is outside itself. */
  readonly depth: number;
  readonly isBracket: boolean;
}

function escapes(sign: string, next: string | undefined, reading: DialectReading): boolean {
  if (next === undefined || (sign !== "!" && sign !== "^")) return false;
  const mark = reading.ask("argumentEscape");
  return mark === "! before a sign" ? sign === "!" && ",<>!;".includes(next) : sign === mark;
}

function* pieces({ text, at }: Span, reading: DialectReading): Generator<Piece> {
  /** The first piece of the argument in hand. After a `%` comes an expression, where `<` compares. */
  let first = "";
  let depth = 0;
  for (let index = 0; index < text.length; ) {
    PIECE.lastIndex = index;
    const written = PIECE.exec(text)?.[0] ?? text[index]!;
    const isEscaped = escapes(written, text[index + 1], reading);
    const opens = written === "<" && (depth > 0 || !first || (first !== "%" && reading.ask("bracketsOpenAnywhere")));
    const closes = written === ">" && depth > 0;
    if (closes) depth--;
    yield {
      text: isEscaped ? text[index + 1]! : written,
      at: at + index,
      isEscaped,
      depth,
      isBracket: opens || closes,
    };
    if (opens) depth++;
    first = written === "," ? "" : first || written.trim();
    index += isEscaped ? 2 : written.length;
  }
  if (depth > 0) throw new Mistake({ text, at }, 'A "<" here is never closed.', 'Add ">".');
}

export const joinedToBlock = (span: Span): Mistake =>
  new Mistake(span, "No statement may follow a macro call, repeat or include on its line.", "Give it its own line.");

/** The operands up to their real end, since brackets and escapes hide a `;` or `!`. */
export function argumentText(operands: Span, line: string, reading: DialectReading): Span {
  if (!/[<!^]/.test(line)) return operands;
  const rest = { text: line.slice(operands.at), at: operands.at };
  let end = 0;
  for (const { text, at, isEscaped, depth } of pieces(rest, reading)) {
    if (text === ";" && !isEscaped && depth === 0) break;
    if (text === "!" && !isEscaped) {
      const isJoin = depth === 0 && at >= operands.at + operands.text.length;
      if (isJoin && /^!\s*(?:;|$)/.test(line.slice(at))) break;
      reading.meet("bangAfterCall");
      if (depth === 0 && reading.ask("argumentEscape") === "^") break;
      if (isJoin) throw joinedToBlock({ text, at });
    }
    if (isEscaped || text.trim()) end = at - rest.at + text.length + Number(isEscaped);
  }
  return { ...rest, text: rest.text.slice(0, end) };
}

/** What lies between the angle brackets that enclose an IRP's or IRPC's list. */
export function listText(list: Span, reading: DialectReading): Span {
  if (list.text[0] !== "<") return list;
  const outer = [...pieces(list, reading)].filter(({ depth }) => depth === 0);
  if (outer.length === 2) return { text: list.text.slice(1, -1), at: list.at + 1 };
  reading.meet("looseList");
  return list;
}

/** How many arguments M80 finds, to which a space is a comma. */
export function wordCount(source: Span, reading: DialectReading): number {
  const outer = [...pieces(source, reading)].filter(({ depth, isEscaped }) => depth === 0 && !isEscaped);
  const text = outer.map(({ text }) => (/^['"]/.test(text) ? "''" : text)).join("");
  return text.replace(/%[^,]*/g, "%").split(/,\s*|\s+/).length;
}

const TAKES_NO_VALUE = /^(?:DW|DEFW|DS|DEFS|IF[TEF]?|COND|ORG|REPT)$/;
const isMissing = ({ text }: Span): boolean => text === "" || text === "+";

/** To M80, these directives have a 0 where an argument left no value. A lone `+` is what it makes of `X + 1`. */
export function withMissingValues(pass: Pass, statement: Statement): Statement {
  const { key, operation, operands } = statement;
  if (!pass.line.isExpanded || pass.reading.isModern || !TAKES_NO_VALUE.test(key)) return statement;
  const items = operands.text ? splitOperands(operands) : [operands];
  if (!items.some(isMissing) || !pass.reading.ask("missingIsZero")) return statement;
  if (!pass.reading.isLiteral) {
    const remedy =
      "Give the argument, with no spaces in it. If the source is for M80, which takes 0, add --dialect m80.";
    pass.report(new Slip(operation, "A value is missing.", remedy));
  }
  const text = items.map((item) => (isMissing(item) ? "0" : item.text)).join();
  return { ...statement, operands: { ...operands, text } };
}

const spaceInArgument = (span: Span): Mistake =>
  new Mistake(span, "In this dialect, a macro's argument cannot hold a space.", "Put it in <angle brackets>.");

/** Splits at commas. In angle brackets, commas and spaces are text. `valueText` serves what follows a `%`. */
export function macroArguments(
  source: Span,
  reading: DialectReading,
  valueText = (expression: string): string => `%${expression}`,
): string[] {
  const list: string[] = [];
  let [argument, gap, parentheses, isBegun] = ["", "", 0, false];
  /** The brackets in hand have had a `%`. */
  let isMarked = false;
  /** What came before the `%`, if there was one. */
  let beforeValue: string | undefined;
  const end = () => {
    list.push(beforeValue === undefined ? argument : beforeValue + valueText(argument));
    [argument, gap, isBegun, beforeValue] = ["", "", false, undefined];
  };
  const space = () => (gap && beforeValue === undefined ? reading.ask("spaceInArgument") : "text");
  const endAtComma = () => {
    if (space() === "a comma") end();
    end();
  };
  for (const piece of pieces(source, reading)) {
    const { text, isEscaped, depth, isBracket } = piece;
    const sign = isEscaped || depth > 0 ? "text" : text;
    if (/^'(?:'$|.*!)/.test(text)) reading.meet("quotedArgument");
    if (text === "%" && depth > 0 && !isEscaped) isMarked = true;
    if (isMarked && (text === "," || text === ";")) reading.meet("percentInBrackets");
    isMarked &&= depth > 0;
    if (sign === "," && (parentheses <= 0 || !reading.ask("parenthesesGroup"))) endAtComma();
    else if (!sign.trim()) gap = isBegun ? text : "";
    else {
      if (space() === "an error") throw spaceInArgument(piece);
      if (space() === "a comma") end();
      if (sign === ";") reading.meet("semicolonInList");
      parentheses += sign === "(" ? 1 : sign === ")" ? -1 : 0;
      if (sign === "%" && beforeValue === undefined && (!isBegun || reading.ask("percentValue") === "anywhere"))
        [beforeValue, argument] = [argument, ""];
      else argument += gap + (isBracket && depth === 0 ? "" : text);
      [gap, isBegun] = ["", true];
    }
  }
  if (source.text) endAtComma();
  return list;
}
