/** Directives that steer the assembler itself. */
import { Fatal, Mistake } from "../mistake.ts";
import { type Directives, onText, operandsOf, plain } from "./directive.ts";

const ignore = onText(() => {});

export const CONTROL: Directives = {
  END: (pass, { operation, operands }) => {
    if (operands.text) pass.start = pass.values.ranged(operands, 0, 0xffff);
    const frame = pass.reader.leave("file");
    pass.conditions.unwindTo(frame?.conditions ?? 0);
    if (frame && !frame.counted) pass.ending.cutOff(operation, pass.line, { [Symbol.iterator]: () => frame.lines });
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

  ERROR: onText((_, { operation, operands }) => {
    throw new Mistake(operation, `The source reports an error: ${plain(operands)}`, "See the condition that led here.");
  }),

  "CPU .PROCESSOR": (pass, { operands }) => {
    const [isKnown, isZ80] = /^(?:i?808[05]a?|(z80))(?:\.tbl)?$/i.exec(plain(operands)) ?? [];
    pass.spelling.declared = isZ80 ? "z80" : undefined;
    if (isKnown) return;
    throw new Fatal(
      operands,
      `This source is for the ${plain(operands)}, not the 8080.`,
      "Use an assembler for that CPU.",
    );
  },

  // These choose whose mnemonics JP and CP are. The processor stays the 8080.
  ".Z80": (pass) => {
    pass.spelling.declared = "z80";
  },

  ".8080 .8085 .ASM8080": (pass) => {
    pass.spelling.declared = "intel";
  },

  Z80SYNTAX: (pass, { operands }) => {
    pass.spelling.declared = /^exclusive$/i.test(operands.text) ? "z80" : "intel";
  },

  ".RADIX": (pass, statement) => {
    pass.values.radix = 10;
    pass.values.radix = pass.values.ranged(operandsOf(statement, "base")[0], 2, 16) || 10;
  },

  // The first character after it opens the comment, and the same closes it.
  ".COMMENT": onText((pass, { operation }) => {
    let text: string | undefined = pass.line.text.slice(operation.at + operation.text.length).trim();
    const delimiter = text[0] ?? "";
    for (text = text.slice(1); text !== undefined && !text.includes(delimiter); ) text = pass.blockLine()?.text;
  }),

  // Old assemblers leave blank lines in the listing. GNU as reserves bytes, even without the dot.
  SPACE: onText((pass, { label, operation, key, operands }) => {
    if (!operands.text || (!label && operation.text === key) || pass.reading.isLiteral) return;
    const remedy = "Write DS to reserve bytes, or delete the line.";
    throw new Mistake(operation, "SPACE may reserve bytes, or only shape a listing.", remedy);
  }),

  // These shape a printed listing.
  "TITLE SUBTTL SBTTL NAME PAGE EJECT LIST NOLIST UNLIST $TITLE $EJECT": ignore,
  ".XLIST .LALL .SALL .XALL .SFCOND .LFCOND .TFCOND .CREF .XCREF .PRINTX": ignore,

  // These tell other tools where to put the output, or what to run it on.
  ".PROJECT .TAPE .HEXFILE .BINFILE .DOWNLOAD .OBJCOPY .POSTBUILD .NODUMP .ENGINE HOF .MODULE .GLOBL STKLN": ignore,
};
