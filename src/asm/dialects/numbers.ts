/** Expressions as a dialect works them out. */
import { type Arithmetic, numbers } from "../arithmetic.ts";
import type { Quirks } from "../expression.ts";
import { Mistake, Slip, WHOLE_LINE } from "../mistake.ts";
import type { DialectReading } from "./reading.ts";

/** A condition that holds has every bit set, so that NOT undoes it. */
export const TRUE = -1;

export const signedWord = (value: number): number => (value << 16) >> 16;

/** A small negative number stays as it is, and each operator that minds takes it as its 16 bits. */
export const wrapped = (reading: DialectReading, value: number): number =>
  (value > 0xffff || value < -0x8000) && reading.ask("wraps") ? value & 0xffff : value;

export function arithmeticOf(reading: DialectReading): Arithmetic<number> {
  const exact = numbers(TRUE);
  const isPlain = (a: number, b: number): boolean => !(a < 0 || a > 0x7fff || b <= 0 || b > 0x7fff);
  const dividing =
    (divide: (a: number, b: number) => number, signed: (a: number, b: number) => number) => (a: number, b: number) => {
      const division = isPlain(a, b) || Number.isNaN(a + b) ? "exact" : reading.ask("division");
      if (b === 0 && division !== "exact" && divide === exact.remainder) return a;
      if (b === 0 && reading.isLiteral && reading.dialect === "dri") return 0xffff;
      const Fault = division === "unsigned" ? Slip : Mistake;
      if (b === 0) throw new Fault(WHOLE_LINE, "This is a division by zero.", "Check the divisor.");
      if (division === "exact") return divide(a, b);
      return division === "signed" ? signed(signedWord(a), signedWord(b)) : divide(a & 0xffff, b & 0xffff);
    };
  const shifting = (shift: (a: number, b: number) => number) => (a: number, b: number) => {
    if ((b < 0 || b > 0xff) && reading.ask("shiftsByByte")) return shift(a, b & 0xff);
    return b < 0 && reading.ask("wraps") ? 0 : shift(a, b);
  };
  return {
    ...exact,
    of: (number) => wrapped(reading, number),
    add: (a, b) => wrapped(reading, a + b),
    sub: (a, b) => wrapped(reading, a - b),
    times: (a, b) => wrapped(reading, a * b),
    quotient: dividing(exact.quotient, exact.quotient),
    // M80 gives a remainder the sign of the quotient.
    remainder: dividing(exact.remainder, (a, b) => (a % b) * Math.sign(b)),
    shiftLeft: shifting(exact.shiftLeft),
    shiftRight: shifting(exact.shiftRight),
  };
}

const WORDS: Record<string, string> = { "<": "LT", "<=": "LE", ">": "GT", ">=": "GE" };

export const quirksOf = (reading: DialectReading, isForByte: boolean): Quirks => ({
  synonym: (key) => (Object.hasOwn(WORDS, key) && reading.ask("unsignedSigns") ? WORDS[key]! : key),
  level: (key) =>
    key === "-" ? reading.ask("minusLevel") : key === "HIGH" || key === "LOW" ? reading.ask("byteLevel") : undefined,
  newerSigns: () => reading.ask("newerSigns"),
  prefixesFollow: (hasSpare) => {
    if (hasSpare) reading.meet("prefixInside");
    return hasSpare || !reading.ask("prefixesLead");
  },
  escapes: () => reading.ask("escapes"),
  lowLetterFirst: () =>
    isForByte ? reading.ask("lowLetterFirst") !== "never" : reading.ask("lowLetterFirst") === "always",
});
