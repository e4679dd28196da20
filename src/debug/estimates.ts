/**
 * Arithmetic on numbers that are only partly known. Worked out this way, a condition shows whether it can hold at all,
 * and becomes a filter for the engine to compile. What 32 bits cannot give exactly is left open, never guessed.
 */
import { type Arithmetic, NUMBERS } from "../asm/arithmetic.ts";
import type { Value } from "../cpu/value.ts";
import { add, and, costOf, div, equal, less, not, onlyIf, or, shl, shr, sub, times, xor } from "../cpu/value.ts";

export interface Estimate {
  /** Without finite bounds, it may also be a fraction or NaN. */
  readonly least: number;
  readonly most: number;
  /** The number itself, if compiled code can work it out. */
  readonly value?: Value | undefined;
  /** 0 where the number is surely 0, and otherwise 1. */
  readonly maybe: Value;
}

const ANYTHING: Estimate = { least: Number.NEGATIVE_INFINITY, most: Number.POSITIVE_INFINITY, maybe: 1 };
const INT32 = [-(2 ** 31), 2 ** 31 - 1] as const;
/** Operators use an operand more than once, so without a limit the code could grow exponentially. */
const MOST_COST = 200;

export function between(least: number, most: number, known?: Value): Estimate {
  if (!Number.isSafeInteger(least) || !Number.isSafeInteger(most)) return ANYTHING;
  const fits = least >= INT32[0] && most <= INT32[1] && costOf(known ?? 0) <= MOST_COST;
  const value = !fits ? undefined : least === most ? least | 0 : known;
  return { least, most, value, maybe: value === undefined ? 1 : not(not(value)) };
}

const isNatural = ({ least, most }: Estimate) => least >= 0 && most <= INT32[1];
const isPositiveConstant = (b: Estimate) => isNatural(b) && b.least === b.most && b.least > 0;

function exactly(operation: (a: Value, b: Value) => Value, a: Estimate, b: Estimate): Value | undefined {
  return a.value === undefined || b.value === undefined ? undefined : operation(a.value, b.value);
}

/** For an operation whose extremes lie at those of its operands. */
function monotonic(onNumbers: (a: number, b: number) => number, onValues: (a: Value, b: Value) => Value) {
  return (a: Estimate, b: Estimate): Estimate => {
    if (a === ANYTHING || b === ANYTHING) return ANYTHING;
    const corners = [a.least, a.most].flatMap((each) => [onNumbers(each, b.least), onNumbers(each, b.most)]);
    return between(Math.min(...corners), Math.max(...corners), exactly(onValues, a, b));
  };
}

function bitwise(onNumbers: (a: number, b: number) => number, onValues: (a: Value, b: Value) => Value) {
  return (a: Estimate, b: Estimate): Estimate => {
    if (a.least === a.most && b.least === b.most) return ESTIMATES.of(onNumbers(a.least, b.least));
    const naturals = [a, b].filter(isNatural).map(({ most }) => most);
    const value = exactly(onValues, a, b);
    if (onValues === and && naturals.length > 0) return between(0, Math.min(...naturals), value);
    if (naturals.length === 2) return between(0, 2 ** (32 - Math.clz32(a.most | b.most)) - 1, value);
    return between(...INT32, value);
  };
}

const truth = (always: boolean, never: boolean, value: Value | undefined): Estimate =>
  between(Number(always), Number(!never), value);

const isNeverZero = ({ least, most }: Estimate) => least > 0 || most < 0;

function joined(join: typeof and, a: Estimate, b: Estimate): Estimate {
  const maybe = join(a.maybe, b.maybe);
  const always = join(Number(isNeverZero(a)), Number(isNeverZero(b))) === 1;
  const estimate = truth(
    always,
    maybe === 0,
    exactly(() => maybe, a, b),
  );
  return estimate.value === undefined && costOf(maybe) <= 10 * MOST_COST ? { ...estimate, maybe } : estimate;
}

const quotient = monotonic(NUMBERS.quotient, (a, b) => div(a, b as number));
const shiftLeft = monotonic(NUMBERS.shiftLeft, shl);
const shiftRight = monotonic(NUMBERS.shiftRight, shr);
const isShortShift = (count: Estimate) => count.least >= 0 && count.most < 32;

export const ESTIMATES: Arithmetic<Estimate> = {
  of: (number) => between(number, number),
  add: monotonic(NUMBERS.add, add),
  sub: monotonic(NUMBERS.sub, sub),
  times: monotonic(NUMBERS.times, times),
  quotient: (a, b) => (isPositiveConstant(b) ? quotient(a, b) : ANYTHING),
  remainder(a, b) {
    if (a === ANYTHING || !isPositiveConstant(b)) return ANYTHING;
    if (a.least === a.most) return ESTIMATES.of(NUMBERS.remainder(a.least, b.least));
    const value = exactly((whole) => sub(whole, times(div(whole, b.least), b.least)), a, b);
    return between(a.least < 0 ? 1 - b.least : 0, b.least - 1, value);
  },
  shiftLeft: (a, b) => (isShortShift(b) ? shiftLeft(a, b) : ANYTHING),
  shiftRight: (a, b) => (isShortShift(b) && a.least >= 0 ? shiftRight(a, b) : ANYTHING),
  and: bitwise(NUMBERS.and, and),
  or: bitwise(NUMBERS.or, or),
  xor: bitwise(NUMBERS.xor, xor),

  less: (a, b) => truth(a.most < b.least, a.least >= b.most, exactly(less, a, b)),
  atMost: (a, b) => ESTIMATES.not(ESTIMATES.less(b, a)),
  equal: (a, b) =>
    truth(a.least === b.most && a.most === b.least, a.most < b.least || b.most < a.least, exactly(equal, a, b)),
  not: (a) => truth(a.maybe === 0, isNeverZero(a), exactly(not, a, a)),
  both: (a, b) => joined(and, a, b()),
  either: (a, b) => joined(or, a, b()),
  choose({ least, most, value: condition }, then, otherwise) {
    if (least === most) return least ? then : otherwise;
    const value =
      condition === undefined ? undefined : exactly((a, b) => xor(b, onlyIf(condition, xor(a, b))), then, otherwise);
    return between(Math.min(then.least, otherwise.least), Math.max(then.most, otherwise.most), value);
  },
};
