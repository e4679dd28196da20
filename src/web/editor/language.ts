/** Colours 8080 assembly, by the assembler's own lists of words. */
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { findDirective } from "../../asm/directives/index.ts";
import { isMnemonic, isRegister } from "../../asm/instructions.ts";
import { BINARY, UNARY } from "../../asm/operators.ts";
import { NAME, NUMBER, STRING } from "../../asm/tokens.ts";

const [name, number, string] = [NAME, NUMBER, STRING].map((pattern) => new RegExp(`^(?:${pattern})`, "i"));

interface State {
  /** The line's instruction or directive has gone by. */
  inOperands: boolean;
}

function token(stream: StringStream, state: State): string | null {
  const inMargin = stream.sol();
  if (inMargin) state.inOperands = false;
  if (stream.eatSpace()) return null;
  if (stream.match(inMargin ? /^[;*].*/ : /^;.*/)) return "comment";
  if (!state.inOperands && /^[.#\s]+(?:;|$)/.test(stream.string)) return stream.next() === "#" ? "pixel" : "comment";
  if (stream.match(number!)) return "number";
  if (stream.match(string!)) return "string";
  if (!stream.match(name!)) {
    stream.next();
    return null;
  }
  const key = stream.current().toUpperCase();
  if (state.inOperands) return isRegister(key) ? "register" : BINARY.has(key) || UNARY.has(key) ? "directive" : null;
  const kind = isMnemonic(key) ? "mnemonic" : findDirective(key) ? "directive" : undefined;
  if (stream.peek() === ":" || (inMargin && !kind)) return "label";
  state.inOperands = kind !== undefined;
  return kind ?? null;
}

const TAGS = {
  comment: tags.comment,
  number: tags.number,
  string: tags.string,
  label: tags.labelName,
  mnemonic: tags.keyword,
  directive: tags.meta,
  register: tags.atom,
  pixel: tags.strong,
};

export const assemblyLanguage: Extension = [
  StreamLanguage.define<State>({
    startState: () => ({ inOperands: false }),
    token,
    tokenTable: TAGS,
    languageData: { commentTokens: { line: ";" }, wordChars: "_.?@$" },
  }),
  syntaxHighlighting(HighlightStyle.define(Object.entries(TAGS).map(([kind, tag]) => ({ tag, class: `asm-${kind}` })))),
];
