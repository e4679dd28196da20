/** The assembler's expressions, with names for the state of the machine. */
import { beamAt, framesAt } from "../arcade/beam.ts";
import { compileExpression } from "../asm/expression.ts";
import { FLAG_BITS, REGISTERS } from "../cpu/registers.ts";
import type { Cpu } from "../engine/cpu.ts";
import type { Names } from "./names.ts";

/** `address` and `value` are those of the access that sprang a watchpoint. */
export type Formula = (address?: number, value?: number) => number;

const PAIRS = ["bc", "de", "hl"] as const;
export type Pair = (typeof PAIRS)[number];

/** Throws a `Problem` if the text is not an expression, or uses an unknown name. */
export function compileFormula(text: string, cpu: Cpu, names: Names): Formula {
  const access = { address: 0, value: 0 };
  const reserved = new Map<string, () => number>([
    ...[...REGISTERS, ...PAIRS].map((register) => [register, () => cpu[register]] as const),
    ["psw", () => (cpu.a << 8) | cpu.f],
    ["m", () => cpu.peek(cpu.hl)],
    ["$", () => cpu.pc],
    ["address", () => access.address],
    ["value", () => access.value],
  ]);
  const unlessSymbols = new Map<string, () => number>([
    ...Object.entries(FLAG_BITS).map(([flag, bit]) => [flag, () => (cpu.f >> bit) & 1] as const),
    ["inte", () => Number(cpu.inte)],
    ["cycles", () => cpu.cycles],
    ["instructions", () => cpu.instructions],
    ["frame", () => framesAt(cpu.cycles)],
    ["line", () => beamAt(cpu.cycles).line],
  ]);
  const evaluate = compileExpression(text, {
    peek: (address) => cpu.peek(address),
    name(name) {
      const key = name.toLowerCase();
      const symbol = names.find(key);
      return reserved.get(key) ?? (symbol === undefined ? unlessSymbols.get(key) : () => symbol);
    },
  });
  return (address = 0, value = 0) => {
    access.address = address;
    access.value = value;
    return evaluate();
  };
}
