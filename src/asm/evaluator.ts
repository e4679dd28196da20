import { hex } from "../base/format.ts";
import { compileExpression, unknownName, type Vocabulary } from "./expression.ts";
import { isRegister, opcodeNamed } from "./instructions.ts";
import { relocatable } from "./location.ts";
import { Mistake, quoted, type Span } from "./mistake.ts";
import type { Evaluate } from "./operators.ts";
import type { SymbolTable } from "./symbol-table.ts";

/** Gives operands their values. A value that cannot be had is NaN, and its cause has been reported. */
export class Evaluator {
  /** The value of `$`. */
  here = 0;
  radix = 10;
  private operand: Span = { text: "", at: 0 };
  private opcodesAllowed = false;
  private unknown = false;
  private readonly symbols: SymbolTable;
  private readonly report: (mistake: Mistake) => void;

  constructor(symbols: SymbolTable, report: (mistake: Mistake) => void) {
    this.symbols = symbols;
    this.report = report;
  }

  /** With `opcodesAllowed`, a mnemonic stands for its opcode, as in `MVI A,JMP`. */
  value(operand: Span, opcodesAllowed = false): number {
    this.operand = operand;
    this.opcodesAllowed = opcodesAllowed;
    this.unknown = false;
    const value = this.compile(operand)();
    if (this.unknown) return Number.NaN;
    if (Number.isSafeInteger(value)) return value;
    return this.fail(operand, `${quoted(operand.text)} has no value.`, "Look for a division by zero or an overflow.");
  }

  /** Intel allows down to -256, so that NOT works on any byte. 0FFFFH is the TRUE of old sources. */
  byte(operand: Span): number {
    const value = this.value(operand, true);
    if (value === 0xffff) return 0xff;
    return (
      this.within(operand, value, -0x100, 0xff, "does not fit in a byte", "Use LOW or HIGH to take one byte.") & 0xff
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
    this.report(new Mistake(span, message, remedy));
    return Number.NaN;
  }

  private compile({ text, at }: Span): Evaluate {
    const vocabulary: Vocabulary = {
      name: (name, offset) => () => this.lookUp(name, offset),
      yes: -1,
      radix: this.radix,
    };
    try {
      return compileExpression(text, vocabulary);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (/\w##/.test(text)) throw relocatable({ text, at }, "## refers to other modules");
      this.unknown = true;
      return () => this.fail({ text: error.span.text, at: at + error.span.at }, error.message, error.remedy);
    }
  }

  private lookUp(name: string, offset: number): number {
    if (name === "$") return this.here;
    const value = this.symbols.value(name) ?? (this.opcodesAllowed ? opcodeNamed(name) : undefined);
    if (value !== undefined && !Number.isNaN(value)) return value;
    this.unknown = true;
    const span = { text: name, at: this.operand.at + offset };
    if (value !== undefined) {
      this.fail(span, `${quoted(name)} has no value.`, "Mend its definition, which has an error or depends on itself.");
    } else if (isRegister(name)) {
      this.fail(
        span,
        `${quoted(name)} is a register, but a value belongs here.`,
        "Check the mnemonic: MOV or MVI, ADD or ADI.",
      );
    } else this.report(unknownName(span));
    return Number.NaN;
  }
}
