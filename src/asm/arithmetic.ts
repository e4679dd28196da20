/** The steps that every operator is made of. The assembler takes them on numbers, the debugger on estimates too. */
export interface Arithmetic<T> {
  of(number: number): T;
  add(a: T, b: T): T;
  sub(a: T, b: T): T;
  times(a: T, b: T): T;
  /** Rounds towards zero. */
  quotient(a: T, b: T): T;
  /** Has the sign of `a`. */
  remainder(a: T, b: T): T;
  shiftLeft(a: T, b: T): T;
  /** Rounds down. */
  shiftRight(a: T, b: T): T;
  /** These three work on the lowest 32 bits. */
  and(a: T, b: T): T;
  or(a: T, b: T): T;
  xor(a: T, b: T): T;

  less(a: T, b: T): T;
  atMost(a: T, b: T): T;
  equal(a: T, b: T): T;
  not(a: T): T;
  both(a: T, b: () => T): T;
  either(a: T, b: () => T): T;
  /** `condition` is the result of one of the six above. */
  choose(condition: T, then: T, otherwise: T): T;
}

// Adding 0 turns -0 into 0.
const quotient = (a: number, b: number) => Math.trunc(a / (b + 0));

/** Of floating point. It and anything lower give 0. */
export const LEAST_EXPONENT = -1023;
const powerOfTwo = (count: number) => (count <= LEAST_EXPONENT ? 0 : 2 ** Math.trunc(count));

/** JavaScript's numbers, with `yes` for a condition that holds. Division by zero gives NaN or an infinity. */
export const numbers = (yes: number): Arithmetic<number> => ({
  of: (number) => number,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  times: (a, b) => a * b,
  quotient,
  remainder: (a, b) => a - quotient(a, b) * b,
  shiftLeft: (a, b) => a * powerOfTwo(b),
  shiftRight: (a, b) => Math.floor(a / powerOfTwo(b)),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,

  less: (a, b) => (a < b ? yes : 0),
  atMost: (a, b) => (a <= b ? yes : 0),
  equal: (a, b) => (a === b ? yes : 0),
  not: (a) => (a ? 0 : yes),
  both: (a, b) => (a && b() ? yes : 0),
  either: (a, b) => (a || b() ? yes : 0),
  choose: (condition, then, otherwise) => (condition ? then : otherwise),
});

export const NUMBERS = numbers(1);
