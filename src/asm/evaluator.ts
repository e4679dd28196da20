import { hex } from "../base/format.ts";
import { numbers } from "./arithmetic.ts";
import type { Diagnostic } from "./diagnostics.ts";
import { compileExpression, unknownName } from "./expression.ts";
import { isRegister, opcodeNamed } from "./instructions.ts";
import { relocatable } from "./location.ts";
import { Consequence, Mistake, quoted, type Remark, type Span } from "./mistake.ts";
import type { Output } from "./output.ts";
import type { SymbolTable } from "./symbol-table.ts";

type Report = (remark: Remark, severity: Diagnostic["severity"]) => void;

/** A condition that holds has every bit set, so that NOT undoes it. */
const TRUE = -1;
const arithmetic = numbers(TRUE);
const BUILT_IN: Record<string, number> = { TRUE, FALSE: 0 };

/** Gives operands their values. A value that cannot be had is NaN, and its cause has been reported. */
export class Evaluator {
  /** The value of `$`. */
  here = 0;
  radix = 10;
  /** The first pass meets every forward reference. It spends no time on messages for them, and sets this instead. */
  needsAnotherPass = false;
  private readonly isFirstPass: boolean;
  private readonly symbols: SymbolTable;
  private readonly output: Output;
  private readonly report: Report;

  constructor(symbols: SymbolTable, output: Output, isFirstPass: boolean, report: Report) {
    this.symbols = symbols;
    this.output = output;
    this.isFirstPass = isFirstPass;
    this.report = report;
  }

  /** With `opcodesAllowed`, a mnemonic stands for its opcode, as in `MVI A,JMP`. */
  value(operand: Span, opcodesAllowed = false): number {
    const { text, at } = operand;
    let isKnown = true;
    const name = (name: string, offset: number) => () => {
      const value = this.lookUp({ text: name, at: at + offset }, opcodesAllowed);
      isKnown &&= !Number.isNaN(value);
      return value;
    };
    const peek = (address: number): number => {
      const byte = this.output.peek(address);
      if (byte !== undefined || !isKnown) return byte ?? 0;
      throw new Mistake(
        { text, at: 0 },
        `Nothing has been assembled at 0x${hex(address, 4)} yet.`,
        "PEEK only looks back.",
      );
    };
    try {
      const value = compileExpression(text, { arithmetic, name, peek, bracketsGroup: true, radix: this.radix })();
      if (!isKnown) return Number.NaN;
      if (Number.isSafeInteger(value)) return value;
      return this.fail(operand, `${quoted(text)} has no value.`, "Look for a division by zero or an overflow.");
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (text.includes("##")) throw relocatable(operand, "## refers to other modules");
      return this.fail({ text: error.span.text, at: at + error.span.at }, error.message, error.remedy);
    }
  }

  /** 0FFFFH is the TRUE of old sources. A mask made with NOT goes down to -256, but a difference only to -128. */
  byte(operand: Span): number {
    const value = this.value(operand, true);
    if (value === 0xffff) return 0xff;
    const least = operand.text.includes("-") && !/~|\bNOT\b/i.test(operand.text) ? -0x80 : -0x100;
    return (
      this.within(operand, value, least, 0xff, "does not fit in a byte", "Use LOW or HIGH to take one byte.") & 0xff
    );
  }

  word(operand: Span, opcodesAllowed = false): [low: number, high: number] {
    const value = this.value(operand, opcodesAllowed);
    const word = this.within(operand, value, -0x10000, 0xffff, "does not fit in 16 bits", "Add AND 0FFFFH to wrap it.");
    return [word & 0xff, (word >> 8) & 0xff];
  }

  /** A count, an address or the like. */
  ranged(operand: Span, least: number, most: number): number {
    return this.within(operand, this.value(operand), least, most, "is out of range", `Give ${least} to ${most}.`);
  }

  private within(operand: Span, value: number, least: number, most: number, fault: string, remedy: string): number {
    if (!(value < least || value > most)) return value;
    return this.fail(operand, `The value ${value}${value > 9 ? ` (0x${hex(value, 2)})` : ""} ${fault}.`, remedy);
  }

  private fail(span: Span, message: string, remedy: string): number {
    this.report(new Mistake(span, message, remedy), "error");
    return Number.NaN;
  }

  private lookUp(span: Span, opcodesAllowed: boolean): number {
    const name = span.text;
    if (name === "$" || name === ".") return this.here;
    const value =
      this.symbols.value(name) ?? BUILT_IN[name.toUpperCase()] ?? (opcodesAllowed ? opcodeNamed(name) : undefined);
    const fullName = this.symbols.outsideScope(name);
    if (fullName) {
      const message = `${quoted(name)} is not defined under this label, so it is taken for ${quoted(fullName)}.`;
      this.report({ span, message, remedy: "If that is meant, write the name in full." }, "warning");
    }
    if (value !== undefined && !Number.isNaN(value)) return value;
    if (this.symbols.characters(name))
      return this.fail(span, `${quoted(name)} is a string, not a number.`, "Use it in a DB.");
    if (this.isFirstPass) this.needsAnotherPass = true;
    else this.report(whyNoValue(span, value !== undefined), "error");
    return Number.NaN;
  }
}

function whyNoValue(span: Span, isDefined: boolean): Mistake {
  const name = quoted(span.text);
  if (isDefined) return new Consequence(span, `${name} has no value.`, "Look for a definition that depends on itself.");
  if (!isRegister(span.text)) return unknownName(span);
  return new Mistake(
    span,
    `${name} is a register, but a value belongs here.`,
    "Check the mnemonic: MOV or MVI, ADD or ADI.",
  );
}
