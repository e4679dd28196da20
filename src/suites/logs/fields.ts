/** What a log can say of the CPU. A state is an array of numbers, with a slot for each of these. */
import { FLAG_BITS, type Flag } from "../../cpu/registers.ts";

// biome-ignore format: a table
export const Slot = {
  pc: 0, sp: 1, a: 2, b: 3, c: 4, d: 5, e: 6, h: 7, l: 8, bc: 9, de: 10, hl: 11,
  f: 12, op: 13, op2: 14, op3: 15, cycles: 16,
} as const;

export type Field = keyof typeof Slot;
export type State = Float64Array;

export const newState = (): State => new Float64Array(Object.keys(Slot).length);

export const REGISTER_FIELDS = ["a", "b", "c", "d", "e", "h", "l", "bc", "de", "hl", "sp"] as const;
export const FLAGS = Object.keys(FLAG_BITS) as Flag[];

export const isFlag = (name: string): name is Flag => Object.hasOwn(FLAG_BITS, name);
export const isWord = (name: string): boolean => /^(pc|sp|af|bc|de|hl)$/.test(name);
export const maskOf = (flags: readonly Flag[]): number =>
  flags.reduce((mask, flag) => mask | (1 << FLAG_BITS[flag]), 0);

/** What the user may ask to have left out of the comparison. */
export const IGNORABLE = [...REGISTER_FIELDS, "flags", ...FLAGS, "cycles", "opcode"] as const;
export type Ignorable = (typeof IGNORABLE)[number];
