/** The assembler's expressions, with names for the state of the machine. */
import { beamAt, framesAt, LINES } from "../arcade/beam.ts";
import { type Arithmetic, NUMBERS } from "../asm/arithmetic.ts";
import { compileExpression } from "../asm/expression.ts";
import type { Evaluate } from "../asm/operators.ts";
import { FLAG_BITS, PAIRS, type Pair, REGISTERS, type Register } from "../cpu/registers.ts";
import type { Value } from "../cpu/value.ts";
import type { Cpu } from "../engine/cpu.ts";
import type { Filter, Moment } from "../engine/probe.ts";
import { between, ESTIMATES, type Estimate } from "./estimates.ts";
import type { Names } from "./names.ts";

export interface Formula {
  /** `address` and `value` are those of the access that sprang a watchpoint. */
  (address?: number, value?: number): number;
  /** False if it is 0 whatever the program does in this many more cycles. */
  mayHoldWithin(cycles: number): boolean;
  readonly filter: Filter;
}

const TIMES = ["cycles", "instructions", "frame", "line"] as const;
type Time = (typeof TIMES)[number];

/** All that a formula can read. */
interface Machine<T> {
  register(name: Register | Pair | "inte"): T;
  peek(address: T): T;
  time(name: Time): T;
  readonly address: T;
  readonly value: T;
}

/** Throws a `Problem` if the text is not an expression, or uses an unknown name. */
export function compileFormula(text: string, cpu: Cpu, names: Names): Formula {
  const now = {
    register: (name: Register | Pair | "inte") => Number(cpu[name]),
    peek: (address: number) => cpu.peek(address),
    time: (name: Time) =>
      name === "frame" ? framesAt(cpu.cycles) : name === "line" ? beamAt(cpu.cycles).line : cpu[name],
    address: 0,
    value: 0,
  };
  const evaluate = compile(text, NUMBERS, names);
  const estimate = compile(text, ESTIMATES, names);

  const formula = (address = 0, value = 0) => {
    now.address = address;
    now.value = value;
    return evaluate(now);
  };
  formula.mayHoldWithin = (cycles: number) => estimate(vaguely(cpu, cycles)).maybe !== 0;
  formula.filter = (moment: Moment, home: Value, value: Value) =>
    estimate(vaguely({ cycles: 0, instructions: 0 }, 2 ** 52, { moment, home, value })).maybe;
  return formula;
}

/** The machine at any time in the next `span` cycles, and with what compiled code knows of it, if anything. */
function vaguely(
  { cycles, instructions }: Pick<Cpu, "cycles" | "instructions">,
  span: number,
  { moment, home, value }: { moment?: Moment; home?: Value; value?: Value } = {},
): Machine<Estimate> {
  const upTo = (most: number, known: Value | undefined) =>
    typeof known === "number" ? ESTIMATES.of(known) : between(0, most, known);
  const times = {
    cycles: between(cycles, cycles + span),
    instructions: between(instructions, instructions + span),
    frame: between(framesAt(cycles), framesAt(cycles + span)),
    line: between(0, LINES - 1),
  };
  return {
    register: (name) => upTo(name.length === 1 ? 0xff : name === "inte" ? 1 : 0xffff, moment?.register(name)),
    peek: (address) => upTo(0xff, address.value === undefined ? undefined : moment?.peek(address.value)),
    time: (name) => times[name],
    address: upTo(0xffff, home),
    value: upTo(0xff, value),
  };
}

function compile<T>(text: string, n: Arithmetic<T>, names: Names): (machine: Machine<T>) => T {
  let machine: Machine<T>;
  const reserved = new Map<string, Evaluate<T>>([
    ...[...REGISTERS, ...PAIRS].map((register) => [register, () => machine.register(register)] as const),
    ["psw", () => n.or(n.shiftLeft(machine.register("a"), n.of(8)), machine.register("f"))],
    ["m", () => machine.peek(machine.register("hl"))],
    ["$", () => machine.register("pc")],
    ["address", () => machine.address],
    ["value", () => machine.value],
  ]);
  const flag = (bit: number) => () => n.and(n.shiftRight(machine.register("f"), n.of(bit)), n.of(1));
  const unlessSymbols = new Map<string, Evaluate<T>>([
    ...Object.entries(FLAG_BITS).map(([name, bit]) => [name, flag(bit)] as const),
    ["inte", () => machine.register("inte")],
    ...TIMES.map((name) => [name, () => machine.time(name)] as const),
  ]);
  const evaluate = compileExpression(text, {
    arithmetic: n,
    peek: (address) => machine.peek(address),
    name(name) {
      const key = name.toLowerCase();
      const symbol = names.find(key);
      return reserved.get(key) ?? (symbol === undefined ? unlessSymbols.get(key) : () => n.of(symbol));
    },
  });
  return (state) => {
    machine = state;
    return evaluate();
  };
}
