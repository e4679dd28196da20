import { add, byte, entry, highByte, real, sub, type Value } from "../cpu/value.ts";
import { packFlags } from "./flags.ts";
import { homeOf } from "./interpreter/memory.ts";
import { RAM, TOTALS, Total } from "./layout.ts";
import type { Moment, Time } from "./probe.ts";
import { readField, type Slots } from "./translation.ts";
import type { Code } from "./wasm/code.ts";
import type { Wiring } from "./wiring.ts";

/** For `Code` to read just once, or else the browser's compiler could share no work between two uses of the time. */
export const TOTAL_READS = Object.values(Total).map((index) => real("load", TOTALS + 8 * index));

/** The time, so long after the slice's counters stood at these values. */
export function timeOf({ reals }: Code, { budget, executed }: Record<"budget" | "executed", Value>, later: Time): Time {
  return {
    cycles: real("sub", reals[Total.cyclesAtSliceEnd]!, sub(budget, later.cycles)),
    instructions: real("add", reals[Total.instructionsBeforeSlice]!, add(executed, later.instructions)),
  };
}

/** What a probe's filter sees of an instruction that starts with these registers. */
export function momentOf(slots: Slots, pc: Value, wiring: Wiring, earliest: Time, latest = earliest): Moment {
  const { a, bc, de, hl, sp } = slots;
  const halves = { b: highByte(bc), c: byte(bc), d: highByte(de), e: byte(de), h: highByte(hl), l: byte(hl) };
  const registers = { a, bc, de, hl, sp, pc, ...halves, f: packFlags(slots), inte: readField("inte", 1) };
  const peek = (address: Value) => entry(RAM, homeOf(address, wiring), 1);
  return { register: (name) => registers[name], peek, earliest, latest };
}
