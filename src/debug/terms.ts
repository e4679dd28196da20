/**
 * The arithmetic of expressions, for compiled code to do. It gives just what `FLOATS` would: in 32-bit integers
 * where the bounds of each term allow, and otherwise in floating point.
 */
import type { Arithmetic } from "../asm/arithmetic.ts";
import type { Value } from "../cpu/value.ts";
import { add, and, costOf, div, equal, less, not, onlyIf, or, real, shl, shr, sub, times, xor } from "../cpu/value.ts";
import { FLOATS, LEAST_EXPONENT, OVERFLOW } from "./floats.ts";

export interface Term {
  /** Without finite bounds, it may also be a fraction or NaN. */
  readonly least: number;
  readonly most: number;
  readonly value: Value;
  /** For a count that outgrows 32 bits: a large part that seldom changes, and a small one. */
  readonly parts?: readonly [large: Term, small: Term];
}

type Bounds = readonly [least: number, most: number];
type Operation = (a: Value, b: Value) => Value;

const UNBOUNDED: Bounds = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const INT32: Bounds = [-(2 ** 31), 2 ** 31 - 1];

export function term(value: Value, [least, most]: Bounds = UNBOUNDED): Term {
  const [low, high] = typeof value === "number" ? [value, value] : [least, most];
  if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high))
    return { least: UNBOUNDED[0], most: UNBOUNDED[1], value };
  return { least: low, most: high, value: low === high ? low : value };
}

export const isBounded = ({ most }: Term): boolean => Number.isFinite(most);
const isNarrow = ({ least, most }: Term) => least >= INT32[0] && most <= INT32[1];
const isConstant = ({ value }: Term) => typeof value === "number";
const isDivisor = (a: Term) => isConstant(a) && isNarrow(a) && a.least > 0;

/** For a sum that is known to have the bounds of its large part, which is not negative. */
export const inParts = (large: Term, small: Term): Term => ({
  ...large,
  value: TERMS.add(large, small).value,
  parts: [large, small],
});

/** Folds constants, so that `compile` need not. */
const binary =
  (onNumbers: (a: number, b: number) => number, compile: (a: Term, b: Term) => Term) =>
  (a: Term, b: Term): Term =>
    typeof a.value === "number" && typeof b.value === "number" ? term(onNumbers(a.value, b.value)) : compile(a, b);

function corners(onNumbers: (a: number, b: number) => number, a: Term, b: Term): Bounds {
  if (!isBounded(a) || !isBounded(b)) return UNBOUNDED;
  const all = [
    onNumbers(a.least, b.least),
    onNumbers(a.least, b.most),
    onNumbers(a.most, b.least),
    onNumbers(a.most, b.most),
  ];
  return [Math.min(...all), Math.max(...all)];
}

/** For an operation whose extremes lie at those of its operands. */
const monotonic = (name: "add" | "sub" | "times", onIntegers: Operation) =>
  binary(FLOATS[name], (a, b) => {
    const wide = term(real(name, a.value, b.value), corners(FLOATS[name], a, b));
    return [a, b, wide].every(isNarrow) ? term(onIntegers(a.value, b.value), [wide.least, wide.most]) : wide;
  });

/** As JavaScript's bitwise operators take a number. */
function low32(a: Term): Value {
  if (typeof a.value === "number") return a.value | 0;
  if (a.parts) return add(a.parts[0].value, a.parts[1].value);
  if (isBounded(a)) return a.value;
  return real("sub", a.value, real("times", real("trunc", real("div", a.value, 2 ** 32)), 2 ** 32));
}

const bitwise = (name: "and" | "or" | "xor", onIntegers: Operation) =>
  binary(FLOATS[name], (a, b) => {
    const naturals = [a, b].filter((each) => each.least >= 0 && isNarrow(each)).map(({ most }) => most);
    // Shifting by 32 keeps all bits, and makes an integer of a `real` that an operation would pass on untouched.
    const [left, right] = [a, b].map((each) =>
      isNarrow(each) || isConstant(each) ? low32(each) : shl(low32(each), 32),
    );
    const value = onIntegers(left!, right!);
    if (name === "and" && naturals.length > 0) return term(value, [0, Math.min(...naturals)]);
    return term(value, naturals.length === 2 ? [0, 2 ** (32 - Math.clz32(a.most | b.most)) - 1] : INT32);
  });

const comparison = (name: "less" | "atMost" | "equal", onIntegers: Operation, bounds: (a: Term, b: Term) => Bounds) =>
  binary(FLOATS[name], (a, b) => {
    const value = isNarrow(a) && isNarrow(b) ? onIntegers(a.value, b.value) : real(name, a.value, b.value);
    return term(value, isBounded(a) && isBounded(b) ? bounds(a, b) : [0, 1]);
  });

const quotient = binary(FLOATS.quotient, (a, b) => {
  const bounds = b.least > 0 || b.most < 0 ? corners(FLOATS.quotient, a, b) : UNBOUNDED;
  if (a.least >= 0 && isNarrow(a) && isDivisor(b)) return term(div(a.value, b.least), bounds);
  return term(real("trunc", real("div", a.value, b.least > 0 ? b.value : real("add", b.value, 0))), bounds);
});

const remainder = binary(FLOATS.remainder, (a, b): Term => {
  if (a.parts && isDivisor(b)) {
    const [large, small] = a.parts;
    const turns = term(Math.ceil(-small.least / b.least) * b.least);
    return remainder(TERMS.add(TERMS.add(remainder(large, b), turns), small), b);
  }
  const { value } = TERMS.sub(a, TERMS.times(quotient(a, b), b));
  if (isBounded(a)) return term(value, b.least > 0 ? [a.least < 0 ? 1 - b.most : 0, b.most - 1] : UNBOUNDED);
  const fits = TERMS.both(TERMS.less(a, term(OVERFLOW)), () => TERMS.less(term(-OVERFLOW), a));
  return TERMS.choose(fits, term(value), term(Number.NaN));
});

const powerOfTwo = (count: Term): Term => {
  const power = (exponent: number) => FLOATS.shiftLeft(1, exponent);
  if (typeof count.value === "number") return term(power(count.value));
  const { choose, less, equal } = TERMS;
  const [least, endless] = [term(LEAST_EXPONENT), term(1 - LEAST_EXPONENT)];
  const exponent = choose(less(count, least), least, choose(less(count, endless), count, endless));
  const value = real("power", sub(exponent.value, LEAST_EXPONENT));
  // Only NaN differs from itself.
  if (!isBounded(count)) return choose(equal(count, count), term(value), count);
  return term(value, count.least >= 0 ? [power(count.least), power(count.most)] : UNBOUNDED);
};

const isShortShift = (count: Term) => count.least >= 0 && count.most < 32;

const shiftLeft = binary(FLOATS.shiftLeft, (a, count) => {
  const wide = TERMS.times(a, powerOfTwo(count));
  return isShortShift(count) && isNarrow(wide) ? term(shl(a.value, count.value), [wide.least, wide.most]) : wide;
});

const shiftRight = binary(FLOATS.shiftRight, (a, count) => {
  const isPlain = isShortShift(count) && a.least >= 0 && isNarrow(a);
  const value = isPlain ? shr(a.value, count.value) : real("floor", real("div", a.value, powerOfTwo(count).value));
  return term(value, count.least >= 0 ? corners(FLOATS.shiftRight, a, count) : UNBOUNDED);
});

/** 1 or 0. */
function truthOf(a: Term): Term {
  if (a.least >= 0 && a.most <= 1) return a;
  const zero = term(0);
  return isBounded(a) ? TERMS.not(TERMS.equal(a, zero)) : TERMS.or(TERMS.less(a, zero), TERMS.less(zero, a));
}

/** The cheaper side goes first, as it may spare the other. */
function joined(name: "and" | "or", a: Term, b: Term): Term {
  const [first, second] = [truthOf(a), truthOf(b)].sort((left, right) => costOf(left.value) - costOf(right.value));
  const bounds = corners(FLOATS[name], first!, second!);
  return term((name === "and" ? and : or)(first!.value, second!.value), bounds);
}

export const TERMS: Arithmetic<Term> = {
  of: term,
  add: monotonic("add", add),
  sub: monotonic("sub", sub),
  times: monotonic("times", times),
  quotient,
  remainder,
  shiftLeft,
  shiftRight,
  and: bitwise("and", and),
  or: bitwise("or", or),
  xor: bitwise("xor", xor),

  less: comparison("less", less, (a, b) => [Number(a.most < b.least), Number(a.least < b.most)]),
  atMost: comparison(
    "atMost",
    (a, b) => not(less(b, a)),
    (a, b) => [Number(a.most <= b.least), Number(a.least <= b.most)],
  ),
  equal: comparison("equal", equal, (a, b) => [0, Number(a.least <= b.most && b.least <= a.most)]),
  not: (a) => term(not(truthOf(a).value), [0, 1]),
  both: (a, b) => joined("and", a, b()),
  either: (a, b) => joined("or", a, b()),
  choose({ value: condition }, then, otherwise) {
    if (typeof condition === "number") return condition ? then : otherwise;
    const [a, b] = [then.value, otherwise.value];
    const value =
      isNarrow(then) && isNarrow(otherwise) ? xor(b, onlyIf(condition, xor(a, b))) : real("choose", a, b, condition);
    return term(value, [Math.min(then.least, otherwise.least), Math.max(then.most, otherwise.most)]);
  },
};
