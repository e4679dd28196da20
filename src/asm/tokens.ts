/** The words of the language: names, numbers and strings. */
import { Mistake, quoted, type Span } from "./mistake.ts";

/** Patterns for building others. A quote inside a string is written twice. */
export const NAME = String.raw`[A-Za-z_.?@$][\w.?@$]*`;
export const NUMBER = String.raw`\d[\w$]*|\$[\da-f]+(?![\w.?@$])|[xh]'[\da-f]+'`;
export const STRING = `'[^']*(?:''[^']*)*'|"[^"]*(?:""[^"]*)*"`;

const WHOLE_NAME = new RegExp(`^${NAME}$`);
const WHOLE_STRING = new RegExp(`^(?:${STRING})$`);

export const isName = (text: string): boolean => WHOLE_NAME.test(text);

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
};

const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([abtnvfre\\?'"]))/g;

/** To Intel a backslash is a character, so between single quotes only a lone escape is one. */
function stringValue(span: Span, escapes: () => boolean): string | undefined {
  const [quote, content] = [span.text[0], unquote(span.text)];
  if (!content?.includes("\\")) return content;
  return content.replace(ESCAPE, (whole, octal?: string, hex?: string, letter?: string) => {
    if (letter === quote || (quote === "'" && whole !== content) || !escapes()) return whole;
    if (letter) return ESCAPES[letter] ?? letter;
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex!.slice(1), 16);
    if (code <= (/u/i.test(whole) ? 0x7f : 0xff)) return String.fromCharCode(code);
    throw new Mistake(
      span,
      `The escape ${whole} stands for no byte.`,
      "Write \\xFF for a byte, or \\\\ for a backslash.",
    );
  });
}

/** What a string says, or undefined if the text is not exactly one string. */
export function unquote(text: string): string | undefined {
  if (!WHOLE_STRING.test(text)) return undefined;
  const quote = text[0]!;
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** The bytes of a string, or undefined if the span is not exactly one string. */
export function stringBytes(span: Span, escapes = (): boolean => true): number[] | undefined {
  const characters = stringValue(span, escapes);
  if (characters === undefined) return undefined;
  const stranger = /[^\0-\x7f]/u.exec(span.text)?.[0];
  if (stranger === "\ufffd") {
    const message =
      "This string is in an 8-bit encoding, such as Latin-1 or KOI8, but source is read as ASCII or UTF-8.";
    throw new Mistake(span, message, "Write the bytes above 127 as numbers.");
  }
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

/** The value of a number in any notation. `radix` is that of one with no prefix or suffix. */
export function numberValue(span: Span, radix: number): number {
  const value = digitsValue(span.text.replace(/(?!^)[_$]/g, ""), radix);
  if (value <= Number.MAX_SAFE_INTEGER) return value;
  if (value > Number.MAX_SAFE_INTEGER)
    throw new Mistake(span, `${quoted(span.text)} is too large.`, "Numbers have at most 53 bits.");
  throw new Mistake(
    span,
    `${quoted(span.text)} is not a number.`,
    "Write decimal as 255, hexadecimal as 0FFH, $FF or 0xFF, binary as 1010B and octal as 377Q.",
  );
}

function digitsValue(text: string, radix: number): number {
  if (radix === 10 && /^\d+$/.test(text)) return Number(text);
  // Under .RADIX 16, the B of 1B and the D of 0D are digits.
  if ([...text].every((digit) => Number.parseInt(digit, 36) < radix)) return Number.parseInt(text, radix);
  for (const [pattern, base] of NOTATIONS) {
    const match = pattern.exec(text);
    if (match) return Number.parseInt(match[1] ?? match[2] ?? match[3]!, base);
  }
  return Number.NaN;
}
