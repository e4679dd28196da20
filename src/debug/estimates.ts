/**
 * Arithmetic on numbers that are known only to lie between two terms. Worked out this way, a condition shows whether
 * it may hold in a stretch of time, and whether it holds throughout. With both ends the same, it is exact.
 */
import type { Arithmetic } from "../asm/arithmetic.ts";
import { costOf, variable } from "../cpu/value.ts";
import { isBounded, TERMS, type Term, term } from "./terms.ts";

export interface Estimate {
  readonly low: Term;
  readonly high: Term;
}

type Operation<T> = (a: T, b: T) => T;

const ANYTHING: Estimate = { low: term(Number.NEGATIVE_INFINITY), high: term(Number.POSITIVE_INFINITY) };
const UNDECIDED: Estimate = { low: term(0), high: term(1) };
/** Operators use an operand more than once, so without a limit the code could grow exponentially. */
const MOST_COST = 2000;

export function between(low: Term, high = low): Estimate {
  const isTooDear = costOf(low.value) + costOf(high.value) > MOST_COST;
  if (low === high && !isTooDear) return { low, high };
  if (!isBounded(low) || !isBounded(high)) return ANYTHING;
  if (low.least === high.most) return between(term(low.least));
  return isTooDear ? { low: term(low.least), high: term(high.most) } : { low, high };
}

const isExact = ({ low, high }: Estimate) => low === high;
const hasBounds = ({ low }: Estimate) => isBounded(low);
const isNatural = ({ low }: Estimate) => low.least >= 0;
/** A term that is good only for its bounds. */
const outline = ({ low, high }: Estimate) => term(variable(0), [low.least, high.most]);

/** Of an operation on operands that may move: it is known as long as neither does. */
function whileSteady(operation: Operation<Term>, a: Estimate, b: Estimate): Estimate {
  const { least, most } = operation(outline(a), outline(b));
  const isSteady = ({ low, high }: Estimate) => TERMS.equal(low, high);
  const steady = TERMS.both(isSteady(a), () => isSteady(b));
  if (steady.value === 0 || !Number.isFinite(most)) return between(term(least), term(most));
  const value = term(operation(a.low, b.low).value, [least, most]);
  return between(TERMS.choose(steady, value, term(least)), TERMS.choose(steady, value, term(most)));
}

/** `spread` may give a closer estimate than `whileSteady` does. */
function lifted(
  operation: Operation<Term>,
  spread?: (operation: Operation<Term>, a: Estimate, b: Estimate) => Estimate | false,
  unknown = ANYTHING,
): Operation<Estimate> {
  return (a, b) => {
    if (isExact(a) && isExact(b)) return between(operation(a.low, b.low));
    if (!hasBounds(a) || !hasBounds(b)) return unknown;
    return spread?.(operation, a, b) || whileSteady(operation, a, b);
  };
}

const rising = (operation: Operation<Term>, a: Estimate, b: Estimate) =>
  between(operation(a.low, b.low), operation(a.high, b.high));
const risingAndFalling = (operation: Operation<Term>, a: Estimate, b: Estimate) =>
  between(operation(a.low, b.high), operation(a.high, b.low));
const fallingAndRising = (operation: Operation<Term>, a: Estimate, b: Estimate) =>
  between(operation(a.high, b.low), operation(a.low, b.high));

/** For an operation that rises with `a` if `b` is at least `leastB`, and that `spread`s over naturals. */
const scaling = (operation: Operation<Term>, spread: typeof rising, leastB = 0) =>
  lifted(operation, (_, a, b) => b.low.least >= leastB && (isNatural(a) || isExact(b)) && spread(operation, a, b));

const times = scaling(TERMS.times, rising);
const and = lifted(TERMS.and);

/** A run of bits, such as `line & 0xF8`, is a quotient and a remainder, whose estimates are closer. */
function masked(a: Estimate, mask: Estimate): Estimate {
  const bits = mask.low.value;
  if (isExact(a) || !hasBounds(a) || !isExact(mask) || typeof bits !== "number" || !(bits > 0 && bits < 2 ** 30))
    return and(a, mask);
  const lowest = bits & -bits;
  if (((bits + lowest) & bits) !== 0) return and(a, mask);
  const { of, add, quotient } = ESTIMATES;
  const turn = bits + lowest;
  const natural = isNatural(a) ? a : add(a, of(Math.ceil(-a.low.least / turn) * turn));
  return times(remainder(quotient(natural, of(lowest)), of(turn / lowest)), of(lowest));
}

const remainder = lifted(TERMS.remainder, (operation, a, b) => {
  if (!isNatural(a) || !isExact(b) || b.low.least < 1) return false;
  const inOneTurn = TERMS.equal(TERMS.quotient(a.low, b.low), TERMS.quotient(a.high, b.low));
  const low = TERMS.choose(inOneTurn, operation(a.low, b.low), term(0));
  return between(low, TERMS.choose(inOneTurn, operation(a.high, b.low), term(b.low.most - 1)));
});

const atMost = lifted(TERMS.atMost, fallingAndRising, UNDECIDED);
const equal = lifted(TERMS.equal, (_, a, b) => ESTIMATES.both(atMost(a, b), () => atMost(b, a)), UNDECIDED);

/** 1 or 0. */
export function truthOf(a: Estimate): Estimate {
  if (isNatural(a) && a.high.most <= 1) return a;
  return isExact(a) ? between(TERMS.not(TERMS.not(a.low))) : ESTIMATES.not(equal(a, ESTIMATES.of(0)));
}

const both = lifted((a, b) => TERMS.both(a, () => b), rising);
const either = lifted((a, b) => TERMS.either(a, () => b), rising);

export const ESTIMATES: Arithmetic<Estimate> = {
  of: (number) => between(term(number)),
  add: lifted(TERMS.add, rising),
  sub: lifted(TERMS.sub, risingAndFalling),
  times: (a, b) => (isExact(a) ? times(b, a) : times(a, b)),
  quotient: scaling(TERMS.quotient, risingAndFalling, 1),
  remainder,
  shiftLeft: scaling(TERMS.shiftLeft, rising),
  shiftRight: scaling(TERMS.shiftRight, risingAndFalling),
  and: masked,
  or: lifted(TERMS.or),
  xor: lifted(TERMS.xor),

  less: lifted(TERMS.less, fallingAndRising, UNDECIDED),
  atMost,
  equal,
  not(a) {
    const { low, high } = truthOf(a);
    return low === high ? between(TERMS.not(low)) : between(TERMS.not(high), TERMS.not(low));
  },
  both: (a, b) => both(truthOf(a), truthOf(b())),
  either: (a, b) => either(truthOf(a), truthOf(b())),
  choose(condition, then, otherwise) {
    if (typeof condition.low.value === "number" && isExact(condition)) return condition.low.value ? then : otherwise;
    if ([condition, then, otherwise].every(isExact))
      return between(TERMS.choose(condition.low, then.low, otherwise.low));
    if (!hasBounds(then) || !hasBounds(otherwise)) return ANYTHING;
    const end = (name: keyof Estimate, inDoubt: number) =>
      TERMS.choose(condition.low, then[name], TERMS.choose(condition.high, term(inDoubt), otherwise[name]));
    const [least, most] = [
      Math.min(then.low.least, otherwise.low.least),
      Math.max(then.high.most, otherwise.high.most),
    ];
    return between(end("low", least), end("high", most));
  },
};
