/** Splits a line into label, operation and operands, however its author laid them out. */
import { part, type Span } from "./mistake.ts";
import { BINARY } from "./operators.ts";
import { NAME, STRING } from "./tokens.ts";
import { isIntelMnemonic, isZilogMnemonic } from "./zilog.ts";

export interface Statement {
  readonly label: Span | undefined;
  /** Empty if the line has none. */
  readonly operation: Span;
  /** The operation in upper case. */
  readonly key: string;
  /** All that follows the operation, up to the comment. */
  readonly operands: Span;
  /** Where the next statement starts, if `!` or `\` joins one to this. */
  readonly next: number | undefined;
}

/** Whether an upper-case word is an instruction, a directive or a macro. */
type IsOperation = (key: string) => boolean;

/** Editors of the day numbered lines, and Digital Research's assembler skips the numbers. */
const LABEL = new RegExp(String.raw`\s*(?:\d+\s+)?(?:(${NAME})\s*::?(?!=)\s*)?`, "y");
const WORD = new RegExp(String.raw`\s*(#?${NAME}|:?=)`, "y");
const BOUNDARY = new RegExp(String.raw`${STRING}|[;!\\]`, "g");
const OPENING = new RegExp(String.raw`\s*(?:(${NAME})(?:(:)|\s+(${NAME}))?|([;!]|$))`, "y");
const SEPARATOR = new RegExp(`${STRING}|[,()]`, "g");
const DEFINES_A_NAME = /^(?:\.?(?:EQU|SET|ASET|DEFL|MACRO)|:?=)$/;

/** Directives that other assemblers lack or that are seldom used, so that their names serve as labels. */
const NEEDS_AN_OPERAND = /^(?:ERROR|ENTRY|NAME|WORD|BYTE|ASCII|EXT|PHASE|ALIGN|CPU|COND|PORT|HOF)$/;
const FOR_THE_PRINTER = /^(?:\.?(?:PAGE|EJECT|(?:NO|UN)?LIST)|SPACE|TITLE|\.NAME|\.TAPE)$/;
/** Free text follows it, whatever that looks like. */
const TAKES_THE_LINE = /^[.#]DEFINE$/;

function wordAt(text: string, at: number): Span {
  WORD.lastIndex = at;
  const word = WORD.exec(text)?.[1];
  return word ? { text: word, at: WORD.lastIndex - word.length } : { text: "", at };
}

const endOf = ({ text, at }: Span): number => at + text.length;

export function parseStatement(text: string, start: number, isOperation: IsOperation): Statement {
  LABEL.lastIndex = start;
  const name = LABEL.exec(text)![1];
  let label = name ? { text: name, at: text.indexOf(name, start) } : undefined;
  let operation = wordAt(text, LABEL.lastIndex);
  if (!label && operation.text) {
    const second = wordAt(text, endOf(operation));
    if (isBareLabel(text, operation, second, isOperation)) [label, operation] = [operation, second];
  }
  const key = operation.text.toUpperCase();
  const isComment = !label && text[operation.at] === "*";
  const isJoined = TAKES_THE_LINE.test(key) ? undefined : isOperation;
  const [end, next] = isComment ? [operation.at] : statementEnd(text, endOf(operation), isJoined);
  return { label, operation, key, operands: part({ text, at: 0 }, endOf(operation), end), next };
}

/** Whether the first word is a label with no colon. Either word may be spelt like an operation: `JMP END`, `OUT PUSH B`. */
function isBareLabel(text: string, first: Span, second: Span, isOperation: IsOperation): boolean {
  const [one, two] = [first.text.toUpperCase(), second.text.toUpperCase()];
  if (one[0] === "#" || TAKES_THE_LINE.test(one)) return false;
  if (!isOperation(one)) return first.at === 0 || isOperation(two);
  const rest = text.slice(endOf(second));
  if (!isOperation(two)) return first.at === 0 && NEEDS_AN_OPERAND.test(one) && !two && /^\s*(?:;|$)/.test(rest);
  // To Intel's assemblers, Zilog's mnemonics are free to be labels: `HALT HLT`, `DEC DB 1`.
  if (
    isZilogMnemonic(one) &&
    !isIntelMnemonic(one) &&
    (isIntelMnemonic(two) || (/^\s+[\w'"]/.test(rest) && !BINARY.has(wordAt(text, endOf(second)).text.toUpperCase())))
  )
    return true;
  if (DEFINES_A_NAME.test(two) && (two === "MACRO" || /^\s*[^\s;,]/.test(rest))) return true;
  // Indented, `TITLE IN AND OUT` is a title. `SPACE DB 1` must not be passed over as a listing control.
  const isRare = NEEDS_AN_OPERAND.test(one) || FOR_THE_PRINTER.test(one);
  if (first.at === 0 ? isRare || one === two : isRare && one !== "TITLE" && one !== "ERROR" && /\S/.test(rest))
    return true;
  const third = wordAt(text, endOf(second)).text.toUpperCase();
  return first.at === 0 && /^\s+[\w'"(.?@$]/.test(rest) && !BINARY.has(third);
}

/** Whether an operation, a label before one, or with `mayBeEmpty` nothing at all, starts here. */
function startsStatement(text: string, at: number, isOperation: IsOperation, mayBeEmpty: boolean): boolean {
  OPENING.lastIndex = at;
  const [, first, colon, second = "", nothing] = OPENING.exec(text) ?? [];
  if (!first) return mayBeEmpty && nothing !== undefined;
  const key = second.toUpperCase();
  return colon !== undefined || isOperation(first.toUpperCase()) || (isOperation(key) && !BINARY.has(key));
}

/** A `!` or `\` before a statement ends the one before. Any other `!` is an operator. */
function statementEnd(text: string, from: number, isOperation?: IsOperation): [end: number, next?: number] {
  BOUNDARY.lastIndex = from;
  for (let match = BOUNDARY.exec(text); match; match = BOUNDARY.exec(text)) {
    const { 0: sign, index } = match;
    if (sign === ";") return [index];
    if (sign.length === 1 && isOperation && startsStatement(text, index + 1, isOperation, sign === "!"))
      return [index, index + 1];
  }
  return [text.length];
}

/** Where a statement follows a `!` in the comment after this one. */
export function joinedInComment(text: string, { operands }: Statement, isOperation: IsOperation): number | undefined {
  const isIntels: IsOperation = (key) => isOperation(key) && (isIntelMnemonic(key) || !isZilogMnemonic(key));
  for (let at = text.indexOf("!", endOf(operands)); at >= 0; at = text.indexOf("!", at + 1)) {
    if (startsStatement(text, at + 1, isIntels, false)) return at + 1;
  }
  return undefined;
}

/** Splits at the commas that are outside strings and parentheses. */
export function splitOperands(operands: Span): Span[] {
  const { text } = operands;
  if (!text.includes(",")) return text ? [operands] : [];
  const list: Span[] = [];
  let start = 0;
  let depth = 0;
  SEPARATOR.lastIndex = 0;
  for (let match = SEPARATOR.exec(text); match; match = SEPARATOR.exec(text)) {
    if (match[0] === "(") depth++;
    else if (match[0] === ")") depth--;
    else if (match[0] === "," && depth <= 0) {
      list.push(part(operands, start, match.index));
      start = match.index + 1;
    }
  }
  return [...list, part(operands, start)];
}
