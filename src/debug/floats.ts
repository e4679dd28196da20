/** The debugger's arithmetic: the assembler's, except at extremes where compiled code could not match that. */
import { type Arithmetic, NUMBERS } from "../asm/arithmetic.ts";

/** Of floating point. It and anything lower give 0. */
export const LEAST_EXPONENT = -1023;
/** Floating point holds every integer below this. */
export const OVERFLOW = 2 ** 53;

const whole = (count: number) => (count <= LEAST_EXPONENT ? Number.NEGATIVE_INFINITY : Math.trunc(count));

export const FLOATS: Arithmetic<number> = {
  ...NUMBERS,
  remainder: (a, b) => (Math.abs(a) < OVERFLOW ? a - NUMBERS.quotient(a, b) * b : Number.NaN),
  shiftLeft: (a, count) => NUMBERS.shiftLeft(a, whole(count)),
  shiftRight: (a, count) => NUMBERS.shiftRight(a, whole(count)),
};
