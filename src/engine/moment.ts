import { add, byte, entry, highByte, real, sub, type Value } from "../cpu/value.ts";
import { packFlags } from "./flags.ts";
import { homeOf } from "./interpreter/memory.ts";
import { RAM, TOTALS, Total } from "./layout.ts";
import type { Instant, Moment, Time } from "./probe.ts";
import { readField, type Slots } from "./translation.ts";
import type { Code } from "./wasm/code.ts";
import type { Wiring } from "./wiring.ts";

/** For `Code` to read just once, or else the browser's compiler could share no work between two uses of the time. */
export const TOTAL_READS = Object.values(Total).map((index) => real("load", TOTALS + 8 * index));

type Clock = Pick<Moment, "base" | "era" | "earliest" | "latest">;

/** The time, so long after the slice's counters stood at these values. */
export function clockOf(
  { reals }: Code,
  { budget, executed }: Record<"budget" | "executed", Value>,
  soonest: Time,
  last?: Time,
): Clock {
  const sliceEnd = reals[Total.cyclesAtSliceEnd]!;
  const phase = sub(real("sub", sliceEnd, reals[Total.eraOrigin]!), budget);
  const after = ({ cycles, instructions }: Time): Instant => ({
    cycles: add(sub(0, budget), cycles),
    instructions: add(executed, instructions),
    phase: add(phase, cycles),
  });
  const earliest = after(soonest);
  const base = { cycles: sliceEnd, instructions: reals[Total.instructionsBeforeSlice]! };
  return { base, era: reals[Total.eraNumber]!, earliest, latest: last ? after(last) : earliest };
}

/** What a probe's filter sees of an instruction that starts with these registers. */
export function momentOf(slots: Slots, pc: Value, wiring: Wiring, clock: Clock): Moment {
  const { a, bc, de, hl, sp } = slots;
  const halves = { b: highByte(bc), c: byte(bc), d: highByte(de), e: byte(de), h: highByte(hl), l: byte(hl) };
  const registers = { a, bc, de, hl, sp, pc, ...halves, f: packFlags(slots), inte: readField("inte", 1) };
  const peek = (address: Value) => entry(RAM, homeOf(address, wiring), 1);
  return { register: (name) => registers[name], peek, ...clock };
}
