/** The files that may come with a program. */
const SYMBOL_FILE = /\.(sym|prn|lst|map|lbl|txt)$/i;
const SOURCE_FILE = /\.(asm|a80|mac|s|z80|inc|lib)$/i;

/** Only the `opening` of a JSON file tells the assembler's symbols from a save or a replay. */
export function companionKind(name: string, opening = ""): "symbols" | "source" | "recording" | undefined {
  if (/\.json$/i.test(name)) return opening.includes('"symbols"') ? "symbols" : "recording";
  if (SYMBOL_FILE.test(name)) return "symbols";
  return SOURCE_FILE.test(name) ? "source" : undefined;
}
