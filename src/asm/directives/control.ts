/** Directives that steer the assembler itself. */
import { z80 } from "../instructions.ts";
import { Fatal, Mistake, quoted, type Span } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import { besideFile } from "../source.ts";
import { unquote } from "../tokens.ts";
import { type Directives, operandsOf } from "./directive.ts";

const plain = ({ text }: Span): string => unquote(text) ?? text.replace(/^[(<](.*)[)>]$/, "$1");

/** CP/M's assemblers supply the extension. */
function include(pass: Pass, name: Span, extensions: string[]): void {
  const path = besideFile(pass.line.file, plain(name));
  for (const extension of ["", ...extensions]) {
    const lines = pass.files.open(path + extension);
    if (!lines) continue;
    pass.reader.include(lines, name, pass.conditions.depth);
    return;
  }
  throw new Mistake(
    name,
    `Cannot find ${quoted(plain(name))}.`,
    "Paths start from the folder of the file that names them.",
  );
}

export const CONTROL: Directives = {
  "INCLUDE $INCLUDE": (pass, statement) => include(pass, operandsOf(statement, '"file"')[0], [".mac", ".asm"]),

  MACLIB: (pass, statement) => include(pass, operandsOf(statement, "file")[0], [".lib", ".mac"]),

  END: (pass, { operands }) => {
    if (operands.text) pass.start = pass.values.ranged(operands, 0, 0xffff);
    pass.conditions.unwindTo(pass.reader.leave("file")?.conditions ?? 0);
  },

  ".ENT": (pass, { operands }) => {
    pass.start = pass.values.ranged(operands, 0, 0xffff);
  },

  ASSERT: (pass, statement) => {
    const [condition, message] = operandsOf(statement, 'condition, "message"', 1, 2);
    if (pass.values.value(condition) !== 0) return;
    const why = message ? plain(message) : condition.text;
    throw new Mistake(condition, `An assertion failed: ${why}`, "Change the program until the condition holds.");
  },

  ERROR: (_, { operation, operands }) => {
    throw new Mistake(operation, `The source reports an error: ${plain(operands)}`, "See the condition that led here.");
  },

  "CPU .PROCESSOR": (_, { operands }) => {
    if (/^i?808[05]a?$/i.test(plain(operands))) return;
    throw new Fatal(
      operands,
      `This source is for the ${plain(operands)}, not the 8080.`,
      "Use an assembler for that CPU.",
    );
  },

  ".Z80": (pass, { operation }) => pass.report(z80(operation)),

  ".RADIX": (pass, statement) => {
    pass.values.radix = 10;
    pass.values.radix = pass.values.ranged(operandsOf(statement, "base")[0], 2, 16) || 10;
  },

  // The first character after it opens the comment, and the same closes it.
  ".COMMENT": (pass, { operation }) => {
    let text: string | undefined = pass.line.text.slice(operation.at + operation.text.length).trim();
    const delimiter = text[0] ?? "";
    for (text = text.slice(1); text !== undefined && !text.includes(delimiter); ) text = pass.blockLine()?.text;
  },

  // These shape a printed listing, or name the processor that we have.
  "TITLE SUBTTL SBTTL NAME PAGE EJECT SPACE LIST NOLIST UNLIST .XLIST .LALL .SALL .XALL .SFCOND .LFCOND .TFCOND .CREF .XCREF .PRINTX .8080 .8085 $TITLE $EJECT":
    () => {},
};
