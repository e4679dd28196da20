/** What a log can say of the CPU. A state has a slot for each value, and a set of its parts is a mask of bits. */
import { disassemble } from "../../cpu/disassembly.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import { FLAG_BITS, type Flag } from "../../cpu/registers.ts";
import { DATAFLOW } from "../faults/dataflow.ts";
import { FLAG_NAMES, flagsOf, type Observation, type Observed } from "../faults/observation.ts";
import type { LoggedStep } from "./blame.ts";

/** `op` has the bytes of an instruction, the first highest. */
export const SLOT = { a: 0, b: 1, c: 2, d: 3, e: 4, h: 5, l: 6, sp: 7, pc: 8, cycles: 9, op: 10, f: 11 } as const;
export type LogState = readonly number[];

/** The parts that are compared one by one. */
const PART_NAMES = ["pc", "a", "b", "c", "d", "e", "h", "l", "sp", ...FLAG_NAMES, "op", "cycles"] as const;
type PartName = (typeof PART_NAMES)[number];

export const isFlag = (name: string): name is Flag => Object.hasOwn(FLAG_BITS, name);
export const isPair = (name: string): boolean => /^(af|bc|de|hl)$/.test(name);
export const isWord = (name: string): boolean => isPair(name) || name === "pc" || name === "sp";

/** Flags keep their places in the flag byte, and the slots lie above them. */
export const PART = Object.fromEntries(
  PART_NAMES.map((name) => [name, isFlag(name) ? 1 << FLAG_BITS[name] : 0x100 << SLOT[name]]),
) as Record<PartName, number>;

/** The parts that these names cover: parts, pairs or `f`. */
export const partsOf = (...names: readonly string[]): number =>
  names.reduce((mask, name) => mask | (PART[name as PartName] ?? partsOf(...(name === "f" ? FLAG_NAMES : name))), 0);

export const FLAG_PARTS = partsOf("f");
export const REGISTER_PARTS = partsOf("a", "bc", "de", "hl", "sp");
export const PLACES = REGISTER_PARTS | PART.pc;
export const DATA_PARTS = REGISTER_PARTS | FLAG_PARTS;

export const partNames = (parts: number): PartName[] => PART_NAMES.filter((name) => parts & PART[name]);

/** These parts of a step, by name, with the cycles that it took. */
export function observed({ before, expected, got, wrong, line }: LoggedStep, parts: number): Observation {
  const valuesOf = (state: LogState, wanted: number): Observed => {
    const [flags, cycles] = [flagsOf(state[SLOT.f]!), state[SLOT.cycles]! - before[SLOT.cycles]!];
    const partOf = (name: PartName) => (isFlag(name) ? flags[name] : name === "cycles" ? cycles : state[SLOT[name]]);
    return Object.fromEntries(partNames(wanted & parts & ~PART.op).map((name) => [name, partOf(name)]));
  };
  const [old, due] = [valuesOf(before, parts), valuesOf(expected, parts)];
  return { bytes: bytesOf(before), before: old, expected: due, got: { ...due, ...valuesOf(got, wrong) }, line };
}

/** Such as "PC, A, flags S Z, cycles". */
export function partsText(parts: number, flagForm = ""): string {
  const names = (mask: number) => partNames(parts & mask).map((name) => name.toUpperCase());
  const flags = parts & FLAG_PARTS ? [`flags ${names(FLAG_PARTS).join(" ")}${flagForm}`] : [];
  return [...names(PLACES), ...flags, ...partNames(parts & (PART.cycles | PART.op))].join(", ").replace("op", "opcode");
}

/** The three at PC. */
export const bytesOf = (state: LogState): number[] => [16, 8, 0].map((shift) => (state[SLOT.op]! >> shift) & 0xff);
export const instructionText = (state: LogState): string => disassemble((at) => bytesOf(state)[at]!, 0).text;

/** By opcode: the parts that it reads and writes, and the memory. A condition decides the cycles too. */
export const FLOWS = OPCODES.map(({ code, condition, store }) => {
  const { reads, writes, load } = DATAFLOW[code]!;
  const parts = { reads: partsOf("pc", ...reads), writes: partsOf(...writes) | (condition ? PART.cycles : 0) };
  return { ...parts, load: load?.at, store: store?.at, size: (store ?? load)?.size ?? 0 };
});
