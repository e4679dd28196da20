/** The text handling of M80's macros. */
import { STRING } from "../tokens.ts";

const ARGUMENT_PART = new RegExp(`${STRING}|![,<>!;]|[<>(),]|[^'"!<>(),]+|['"!]`, "g");

/** Splits at commas. An argument in angle brackets may hold commas, and `!` takes the next sign as it is. */
export function macroArguments(text: string): string[] {
  const list: string[] = [];
  let argument = "";
  let angles = 0;
  let parentheses = 0;
  for (const [piece] of text.matchAll(ARGUMENT_PART)) {
    if (piece === "<" && (angles > 0 || !/\S/.test(argument))) argument += angles++ > 0 ? piece : "";
    else if (piece === ">" && angles > 0) argument += --angles > 0 ? piece : "";
    else if (angles > 0) argument += piece;
    else if (piece === "," && parentheses <= 0) {
      list.push(argument.trim());
      argument = "";
    } else {
      parentheses += piece === "(" ? 1 : piece === ")" ? -1 : 0;
      argument += piece[0] === "!" ? piece.at(-1) : piece;
    }
  }
  return text ? [...list, argument.trim()] : [];
}

const WORD = String.raw`(&?)([\w?@$.]+)(&?)`;
const IN_CODE = new RegExp(`${STRING}|;.*|${WORD}`, "g");
const IN_STRING = new RegExp(WORD, "g");

/** Puts arguments in place of parameters. `&` joins a parameter to its neighbour, and marks one inside a string. */
export function substitute(text: string, bindings: ReadonlyMap<string, string>): string {
  if (bindings.size === 0) return text;
  const replace = (source: string, pattern: RegExp): string =>
    source.replace(pattern, (whole, before: string, word: string | undefined, after: string, at: number) => {
      if (word === undefined) return whole[0] === ";" ? whole : replace(whole, IN_STRING);
      const marked = before || after || source[at - 1] === "&";
      const argument = bindings.get(word.toUpperCase());
      if (argument !== undefined) return pattern === IN_CODE || marked ? argument : whole;
      // In `label&parameter`, the sign belongs to the word after it.
      const next = after && /^[\w?@$.]+/.exec(source.slice(at + whole.length))?.[0];
      if (next && bindings.has(next.toUpperCase())) return before + word;
      // A parameter may be a label whose local name is wanted: `sprite.width`.
      const dot = word.indexOf(".");
      const owner = dot > 0 && pattern === IN_CODE ? bindings.get(word.slice(0, dot).toUpperCase()) : undefined;
      return owner === undefined ? whole : owner + word.slice(dot) + after;
    });
  return replace(text, IN_CODE);
}
