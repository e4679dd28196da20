/** Explains the instruction or symbol under the pointer. */
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { isMnemonic, opcodeOf } from "../../asm/instructions.ts";
import { parseStatement } from "../../asm/statement.ts";
import { explain } from "../../cpu/manual.ts";

function instructionHelp(text: string, column: number): string[] | undefined {
  const statement = parseStatement(text, 0, isMnemonic);
  const opcode = statement.operation.at === column ? opcodeOf(statement) : undefined;
  if (!opcode) return undefined;
  const { summary, flags, cycles } = explain(opcode.code);
  return [summary, Object.values(flags).join(" ") || "No flags change.", cycles];
}

export function hoverHelp(describeSymbol: (name: string, line: number) => string | undefined): Extension {
  return hoverTooltip(({ state }, position) => {
    const word = state.wordAt(position);
    if (!word) return null;
    const line = state.doc.lineAt(position);
    const symbol = describeSymbol(state.sliceDoc(word.from, word.to), line.number);
    const paragraphs = instructionHelp(line.text, word.from - line.from) ?? (symbol && [symbol]);
    if (!paragraphs) return null;
    const dom = Object.assign(document.createElement("div"), { className: "editor-help" });
    dom.append(...paragraphs.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  });
}
