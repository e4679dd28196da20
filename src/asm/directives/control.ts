/** Directives that steer the assembler itself. */
import { z80 } from "../instructions.ts";
import { Fatal, Mistake } from "../mistake.ts";
import { type Directives, operandsOf, plain } from "./directive.ts";

const ignore = (): void => {};

export const CONTROL: Directives = {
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
    if (/^i?808[05]a?(?:\.tbl)?$/i.test(plain(operands))) return;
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
  "TITLE SUBTTL SBTTL NAME PAGE EJECT SPACE LIST NOLIST UNLIST $TITLE $EJECT .8080 .8085": ignore,
  ".XLIST .LALL .SALL .XALL .SFCOND .LFCOND .TFCOND .CREF .XCREF .PRINTX": ignore,

  // These tell other tools where to put the output, or what to run it on.
  ".PROJECT .TAPE .HEXFILE .BINFILE .DOWNLOAD .OBJCOPY .POSTBUILD .NODUMP .ENGINE HOF": ignore,
};
