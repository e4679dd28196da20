/** The assembler's expressions, with names for the state of the machine. */
import { beamAt, CYCLES_PER_LINE, framesAt, LINES } from "../arcade/beam.ts";
import type { Arithmetic } from "../asm/arithmetic.ts";
import { compileExpression } from "../asm/expression.ts";
import type { Evaluate } from "../asm/operators.ts";
import { FLAG_BITS, PAIRS, type Pair, REGISTERS, type Register } from "../cpu/registers.ts";
import { shr, type Value } from "../cpu/value.ts";
import type { Cpu } from "../engine/cpu.ts";
import type { Instant, Judge, Moment } from "../engine/probe.ts";
import { between, ESTIMATES, type Estimate, truthOf } from "./estimates.ts";
import { FLOATS } from "./floats.ts";
import type { Names } from "./names.ts";
import { inParts, term } from "./terms.ts";

export interface Formula {
  /** `address` and `value` are those of the access that sprang a watchpoint. */
  (address?: number, value?: number): number;
  /** False if it is 0 whatever the program does in this many more cycles. */
  mayHoldWithin(cycles: number): boolean;
  /** Needs the eras that `beamEras` gives for its `times`. */
  readonly judge: Judge;
  /** Those that it names. */
  readonly times: ReadonlySet<TimeName>;
}

const TIME_NAMES = ["cycles", "instructions", "frame", "line"] as const;
export type TimeName = (typeof TIME_NAMES)[number];
type RegisterName = Register | Pair | "inte";

/** All that a formula can read. */
interface Machine<T> {
  register(name: RegisterName): T;
  peek(address: T): T;
  time(name: TimeName): T;
  readonly address: T;
  readonly value: T;
}

const END_OF_TIME = 2 ** 52;

/** Throws a `Problem` if the text is not an expression, or uses an unknown name. */
export function compileFormula(text: string, cpu: Cpu, names: Names): Formula {
  const now = {
    register: (name: RegisterName) => Number(cpu[name]),
    peek: (address: number) => cpu.peek(address),
    time: (name: TimeName) => timeAt(cpu, name),
    address: 0,
    value: 0,
  };
  const evaluate = compile(text, FLOATS, names);
  const estimate = compile(text, ESTIMATES, names);

  const formula = (address = 0, value = 0) => {
    now.address = address;
    now.value = value;
    return evaluate(now);
  };
  const times = new Set<TimeName>();
  const mayHold = (machine: Machine<Estimate>) => truthOf(estimate(machine)).high.value !== 0;
  const time = (name: TimeName) => {
    times.add(name);
    return upTo(name === "line" ? LINES - 1 : END_OF_TIME);
  };
  const mayEverHold = mayHold({ ...foreseen(cpu, 0), time });
  formula.mayHoldWithin = (cycles: number) => mayEverHold && (times.size === 0 || mayHold(foreseen(cpu, cycles)));
  formula.times = times;
  formula.judge = (moment: Moment, home: Value, value: Value) => {
    const { low, high } = truthOf(estimate(compiled(moment, home, value)));
    return { maybe: high.value, surely: low.value };
  };
  return formula;
}

const largest = (name: RegisterName) => (name.length === 1 ? 0xff : name === "inte" ? 1 : 0xffff);
const upTo = (most: number) => between(term(0), term(most));

function timeAt(cpu: Cpu, name: TimeName, later = 0): number {
  if (name === "line") return beamAt(cpu.cycles + later).line;
  return name === "frame" ? framesAt(cpu.cycles + later) : cpu[name] + later;
}

/** The machine at any time in the next `span` cycles. */
function foreseen(cpu: Cpu, span: number): Machine<Estimate> {
  return {
    register: (name) => upTo(largest(name)),
    peek: () => upTo(0xff),
    time: (name) =>
      name === "line" ? upTo(LINES - 1) : between(term(timeAt(cpu, name)), term(timeAt(cpu, name, span))),
    address: upTo(0xffff),
    value: upTo(0xff),
  };
}

/** The machine as compiled code knows it. */
function compiled(moment: Moment, home: Value, value: Value): Machine<Estimate> {
  const known = (value: Value, most: number) => between(term(value, [0, most]));
  const { earliest, latest } = moment;
  return {
    register: (name) => known(moment.register(name), largest(name)),
    peek: ({ low, high }) => (low === high ? known(moment.peek(low.value), 0xff) : upTo(0xff)),
    time(name) {
      if (name === "frame") return known(moment.era, END_OF_TIME);
      const at = (instant: Instant) =>
        name === "line"
          ? term(shr(instant.phase, Math.log2(CYCLES_PER_LINE)), [0, LINES])
          : inParts(term(moment.base[name], [0, END_OF_TIME]), term(instant[name], [-(2 ** 24), 2 ** 24]));
      return between(at(earliest), latest === earliest ? undefined : at(latest));
    },
    address: known(home, 0xffff),
    value: known(value, 0xff),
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
    ...TIME_NAMES.map((name) => [name, () => machine.time(name)] as const),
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
