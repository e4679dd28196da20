/** The words of the language: names, numbers and strings. */
import { Mistake, quoted, type Span } from "./mistake.ts";

/** Patterns for building others. A quote inside a string is written twice. */
export const NAME = String.raw`[A-Za-z_.?@$][\w.?@$]*`;
export const STRING = `'[^']*(?:''[^']*)*'|"[^"]*(?:""[^"]*)*"`;

const WHOLE_NAME = new RegExp(`^${NAME}$`);
const WHOLE_STRING = new RegExp(`^(?:${STRING})$`);

export const isName = (text: string): boolean => WHOLE_NAME.test(text);

/** What a string says, or undefined if the text is not exactly one string. */
export function unquote(text: string): string | undefined {
  if (!WHOLE_STRING.test(text)) return undefined;
  const quote = text[0]!;
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

export function asciiCodes(characters: string, span: Span): number[] {
  const stranger = /[^\0-\x7f]/u.exec(characters)?.[0];
  if (stranger)
    throw new Mistake(span, `${quoted(stranger)} is not an ASCII character.`, "Write its byte as a number.");
  return Array.from(characters, (character) => character.charCodeAt(0));
}

/** In order: 0B1H is hexadecimal, whatever its start suggests. */
const NOTATIONS: readonly [RegExp, number][] = [
  [/^(?:0x|\$)([\da-f]+)$|^([\da-f]+)h$|^[xh]'([\da-f]+)'$/i, 16],
  [/^(?:0b|%)([01]+)$|^([01]+)b$/i, 2],
  [/^0o([0-7]+)$|^([0-7]+)[oq]$/i, 8],
  [/^(\d+)d$/i, 10],
];

const LARGEST = 0xffff_ffff;

/** The value of a number in any notation. `radix` is that of one with no prefix or suffix. */
export function numberValue(span: Span, radix: number): number {
  const value = digitsValue(span.text.replace(/(?!^)[_$]/g, ""), radix);
  if (value <= LARGEST) return value;
  if (value > LARGEST) throw new Mistake(span, `${quoted(span.text)} is too large.`, "Numbers have at most 32 bits.");
  throw new Mistake(
    span,
    `${quoted(span.text)} is not a number.`,
    "Write decimal as 255, hexadecimal as 0FFH, $FF or 0xFF, binary as 1010B and octal as 377Q.",
  );
}

function digitsValue(text: string, radix: number): number {
  if (radix === 10 && /^\d+$/.test(text)) return Number(text);
  for (const [pattern, base] of NOTATIONS) {
    const match = pattern.exec(text);
    if (match) return Number.parseInt(match[1] ?? match[2] ?? match[3]!, base);
  }
  return [...text].every((digit) => Number.parseInt(digit, 36) < radix) ? Number.parseInt(text, radix) : Number.NaN;
}
