/**
 * Intel's operators are words, and keep Intel's precedence and unsigned 16-bit comparisons. The signs work on signed
 * integers, as in C, except that `&`, `^` and `|` bind tighter than comparisons.
 */
export type Evaluate = () => number;

/** From the loosest to the tightest. */
export const Level = {
  either: 1,
  both: 2,
  wordOr: 3,
  wordAnd: 4,
  wordNot: 5,
  comparison: 6,
  or: 7,
  xor: 8,
  and: 9,
  shift: 10,
  sum: 11,
  negation: 12,
  product: 13,
  prefix: 14,
} as const;

/** `yes` is the value of a condition that holds. */
type Unary = readonly [level: number, make: (a: Evaluate, yes: number) => Evaluate];
type Binary = readonly [level: number, make: (a: Evaluate, b: Evaluate, yes: number) => Evaluate];

/** A negative number as the 16 bits that the 8080 would hold. */
const unsigned = (value: number): number => (value < 0 ? value & 0xffff : value);

/** NOT 0FFFFH is 0, as old sources expect, and NOT 1 is -2, which fits a byte. */
const complement = (value: number): number => (value >= 0x8000 && value <= 0xffff ? 0xffff - value : ~value);

const equal: Binary = [Level.comparison, (a, b, yes) => () => (unsigned(a()) === unsigned(b()) ? yes : 0)];
const unequal: Binary = [Level.comparison, (a, b, yes) => () => (unsigned(a()) !== unsigned(b()) ? yes : 0)];
const remainder: Binary = [Level.product, (a, b) => () => a() % b()];

// Each operator has a closure of its own, so that V8 can inline a condition that is asked millions of times.
export const BINARY = new Map<string, Binary>([
  ["||", [Level.either, (a, b, yes) => () => (a() || b() ? yes : 0)]],
  ["&&", [Level.both, (a, b, yes) => () => (a() && b() ? yes : 0)]],
  ["OR", [Level.wordOr, (a, b) => () => a() | b()]],
  ["XOR", [Level.wordOr, (a, b) => () => (a() ^ b()) & 0xffff]],
  ["AND", [Level.wordAnd, (a, b) => () => a() & b()]],
  ["==", equal],
  ["=", equal],
  ["EQ", equal],
  ["!=", unequal],
  ["<>", unequal],
  ["NE", unequal],
  ["<", [Level.comparison, (a, b, yes) => () => (a() < b() ? yes : 0)]],
  ["<=", [Level.comparison, (a, b, yes) => () => (a() <= b() ? yes : 0)]],
  [">", [Level.comparison, (a, b, yes) => () => (a() > b() ? yes : 0)]],
  [">=", [Level.comparison, (a, b, yes) => () => (a() >= b() ? yes : 0)]],
  ["LT", [Level.comparison, (a, b, yes) => () => (unsigned(a()) < unsigned(b()) ? yes : 0)]],
  ["LE", [Level.comparison, (a, b, yes) => () => (unsigned(a()) <= unsigned(b()) ? yes : 0)]],
  ["GT", [Level.comparison, (a, b, yes) => () => (unsigned(a()) > unsigned(b()) ? yes : 0)]],
  ["GE", [Level.comparison, (a, b, yes) => () => (unsigned(a()) >= unsigned(b()) ? yes : 0)]],
  ["|", [Level.or, (a, b) => () => a() | b()]],
  ["^", [Level.xor, (a, b) => () => a() ^ b()]],
  ["&", [Level.and, (a, b) => () => a() & b()]],
  ["<<", [Level.shift, (a, b) => () => a() * 2 ** b()]],
  [">>", [Level.shift, (a, b) => () => Math.floor(a() / 2 ** b())]],
  ["+", [Level.sum, (a, b) => () => a() + b()]],
  ["-", [Level.sum, (a, b) => () => a() - b()]],
  ["*", [Level.product, (a, b) => () => a() * b()]],
  ["/", [Level.product, (a, b) => () => Math.trunc(a() / b())]],
  ["%", remainder],
  ["#", remainder],
  ["MOD", [Level.product, (a, b) => () => unsigned(a()) % b()]],
  ["SHL", [Level.product, (a, b) => () => (a() * 2 ** b()) & 0xffff]],
  ["SHR", [Level.product, (a, b) => () => Math.floor(unsigned(a()) / 2 ** b())]],
]);

const high: Unary = [Level.prefix, (a) => () => (a() >> 8) & 0xff];
const low: Unary = [Level.prefix, (a) => () => a() & 0xff];

export const UNARY = new Map<string, Unary>([
  ["NOT", [Level.wordNot, (a) => () => complement(a())]],
  ["-", [Level.negation, (a) => () => 0 - a()]],
  ["+", [Level.negation, (a) => a]],
  ["~", [Level.prefix, (a) => () => complement(a())]],
  ["!", [Level.prefix, (a, yes) => () => (a() ? 0 : yes)]],
  ["HIGH", high],
  [">", high],
  ["LOW", low],
  ["<", low],
]);
