import { hex } from "../base/format.ts";
import { type Arithmetic, numbers } from "./arithmetic.ts";
import { arithmeticOf, quirksOf, signedWord, TRUE, wrapped } from "./dialects/numbers.ts";
import { compileExpression, type Quirks, unknownName, type Vocabulary } from "./expression.ts";
import { enclosedOpcode, opcodeNamed, registerNumber } from "./instructions.ts";
import { relocatable } from "./location.ts";
import { Consequence, Mistake, quoted, Slip, type Span, WHOLE_LINE } from "./mistake.ts";
import type { Pass } from "./pass.ts";
import { numberValue, stringBytes } from "./tokens.ts";

const SMALL_NUMBER = /^(?:\d{1,4}|(?:\d|0[\da-f])[\da-f]{0,3}h|\$[\da-f]{1,4})$/i;
/** One string to C, but to us a string and a comment. */
const SPLIT_STRING = /^"(?:[^"\\]|\\[^"])*\\";.*"/;
const PLAIN_NAME = /^[A-Z_.]\w*$/i;
const UNKNOWN_TO_TASM = /\b(?:0x|(?:AND|X?OR|NOT|MOD|SH[LR]|HIGH|LOW|PEEK|EQ|NE|[LG][TE])\b)/i;
const EXACT = numbers(TRUE);
const BUILT_IN: Record<string, number> = { TRUE, FALSE: 0 };

/** Gives operands their values. A value that cannot be had is NaN, and its cause has been reported. */
export class Evaluator {
  /** Where the statement starts, and how many bytes of its list come before the item in hand. They make `$`. */
  here = 0;
  listed = 0;
  radix = 10;
  /** The first pass meets every forward reference. It spends no time on messages for them, and sets this instead. */
  needsAnotherPass = false;
  /** Intel's assembler orders two letters in its own way for a byte, and for a `%` argument. */
  readonly byteQuirks: Quirks;
  private readonly isFirstPass: boolean;
  private readonly pass: Pass;
  private readonly arithmetic: Arithmetic<number>;
  private readonly quirks: Quirks;

  constructor(pass: Pass, isFirstPass: boolean) {
    this.pass = pass;
    this.isFirstPass = isFirstPass;
    this.arithmetic = arithmeticOf(pass.reading);
    this.quirks = quirksOf(pass.reading, false);
    this.byteQuirks = quirksOf(pass.reading, true);
  }

  /** The bytes of an operand that is one string. */
  string(operand: Span): number[] | undefined {
    const { text, at } = operand;
    if (text.endsWith('\\"') && SPLIT_STRING.test(this.pass.line.text.slice(at)) && this.quirks.escapes()) {
      const remedy = "Write a quote twice to include it, or put a space before the comment.";
      throw new Mistake(operand, String.raw`This string ends at \", and the rest would be a comment.`, remedy);
    }
    return stringBytes(operand, this.quirks.escapes);
  }

  /** With `opcodesAllowed`, a mnemonic stands for its opcode, as in `MVI A,JMP` and `DB (LXI H)`. */
  value(operand: Span, opcodesAllowed = false, quirks = this.quirks): number {
    const { text, at } = operand;
    // Most operands are one name or one small number, and are not worth compiling.
    if (PLAIN_NAME.test(text)) return this.lookUp(operand, opcodesAllowed);
    if (this.radix === 10 && SMALL_NUMBER.test(text)) return numberValue(operand, 10);
    const opcode = opcodesAllowed ? enclosedOpcode(text) : undefined;
    if (opcode !== undefined) return opcode;
    let isKnown = true;
    const name = (name: string, offset: number) => () => {
      const value = this.lookUp({ text: name, at: at + offset }, opcodesAllowed);
      isKnown &&= !Number.isNaN(value);
      return value;
    };
    const peek = (address: number): number => {
      const byte = this.pass.output.peek(address);
      if (byte !== undefined || !isKnown) return byte ?? 0;
      throw new Mistake(
        { text, at: 0 },
        `Nothing has been assembled at 0x${hex(address, 4)} yet.`,
        "PEEK only looks back.",
      );
    };
    try {
      const { arithmetic, radix } = this;
      const vocabulary = { arithmetic, name, isDefined: this.isDefined, peek, bracketsGroup: true, radix, quirks };
      const value = compileExpression(text, vocabulary)();
      if (!isKnown) return Number.NaN;
      this.compareWithTasm(text, value, vocabulary);
      if (Number.isSafeInteger(value)) return value;
      return this.fail(operand, `${quoted(text)} has no value.`, "Look for an overflow.");
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (!isKnown) return Number.NaN;
      if (error.span === WHOLE_LINE) return this.fail(operand, error.message, error.remedy, error instanceof Slip);
      if (text.includes("##")) throw relocatable(operand, "## refers to other modules");
      return this.fail({ text: error.span.text, at: at + error.span.at }, error.message, error.remedy);
    }
  }

  /** 0FFFFH is the TRUE of old sources. A mask made with NOT goes down to -256, but a difference only to -128. */
  byte(operand: Span): number {
    const { reading } = this.pass;
    let value = this.value(operand, true, this.byteQuirks);
    if (value === 0xffff) return 0xff;
    if (value >= 0xff00 && reading.ask("wraps")) value = signedWord(value);
    const [fault, remedy] = ["does not fit in a byte", "Use LOW or HIGH to take one byte."];
    const isDifference = value < -0x80 && operand.text.includes("-") && !/~|\bNOT\b/i.test(operand.text);
    if (isDifference && value >= -0x100 && !reading.isLiteral)
      this.pass.report(new Slip(operand, `The value ${value} ${fault}.`, remedy));
    return this.within(operand, value, -0x100, 0xff, fault, remedy) & 0xff;
  }

  word(operand: Span, opcodesAllowed = false): [low: number, high: number] {
    const value = this.value(operand, opcodesAllowed);
    const word = this.within(operand, value, -0x10000, 0xffff, "does not fit in 16 bits", "Add AND 0FFFFH to wrap it.");
    return [word & 0xff, (word >> 8) & 0xff];
  }

  /** A count, an address or the like. */
  ranged(operand: Span, least: number, most: number): number {
    const value = this.value(operand);
    const unsigned = value < 0 && this.pass.reading.isLiteral ? value & 0xffff : value;
    return this.within(operand, unsigned, least, most, "is out of range", `Give ${least} to ${most}.`);
  }

  private readonly isDefined = (name: string): boolean => this.pass.symbols.value(name) !== undefined;

  private compareWithTasm(text: string, value: number, vocabulary: Vocabulary<number>): void {
    const { reading } = this.pass;
    if (reading.isStated || reading.signs.has("not tasm")) return;
    if (UNKNOWN_TO_TASM.test(text)) reading.see("not tasm");
    else if (compileExpression(text, { ...vocabulary, arithmetic: EXACT, leftToRight: true })() !== value)
      reading.meet("leftToRight");
  }

  private within(operand: Span, value: number, least: number, most: number, fault: string, remedy: string): number {
    if (!(value < least || value > most)) return value;
    return this.fail(operand, `The value ${value}${value > 9 ? ` (0x${hex(value, 2)})` : ""} ${fault}.`, remedy);
  }

  private fail(span: Span, message: string, remedy: string, isSlip = false): number {
    this.pass.report(new (isSlip ? Slip : Mistake)(span, message, remedy));
    return Number.NaN;
  }

  private lookUp(span: Span, opcodesAllowed: boolean): number {
    const name = span.text;
    const { symbols, reading, registerAliases } = this.pass;
    if (name === "$" || name === ".")
      return wrapped(reading, this.here + (this.listed > 0 && reading.ask("dollarMoves") ? this.listed : 0));
    const register = registerAliases.size > 0 && registerAliases.get(name.toUpperCase());
    if (register) return registerNumber(register)!;
    const value =
      symbols.value(name) ??
      BUILT_IN[name.toUpperCase()] ??
      registerNumber(name) ??
      (opcodesAllowed ? opcodeNamed(name) : undefined);
    const fullName = symbols.outsideScope(name);
    if (fullName) {
      const message = `${quoted(name)} is not defined under this label, so it is taken for ${quoted(fullName)}.`;
      this.pass.warn(span, message, "If that is meant, write the name in full.");
    }
    if (value !== undefined && !Number.isNaN(value)) return wrapped(reading, value);
    if (symbols.characters(name))
      return this.fail(span, `${quoted(name)} is a string, not a number.`, "Use it in a DB.");
    if (this.isFirstPass) this.needsAnotherPass = true;
    else if (value === undefined) this.reportUnknown(span);
    else
      this.pass.report(
        new Consequence(span, `${quoted(name)} has no value.`, "Look for a definition that depends on itself."),
      );
    return Number.NaN;
  }

  private reportUnknown(span: Span): void {
    const cut = this.pass.ending.cutting(span.text);
    if (cut) this.pass.report(cut.mistake, cut.line);
    else this.pass.report(unknownName(span));
  }
}
