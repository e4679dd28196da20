import { byte, entry, highByte, type Value } from "../cpu/value.ts";
import { packFlags } from "./flags.ts";
import { homeOf } from "./interpreter/memory.ts";
import { RAM } from "./layout.ts";
import type { Moment } from "./probe.ts";
import { readField, type Slots } from "./translation.ts";
import type { Wiring } from "./wiring.ts";

/** What a probe's filter sees of an instruction that starts with these registers. */
export function momentOf(slots: Slots, pc: Value, wiring: Wiring): Moment {
  const { a, bc, de, hl, sp } = slots;
  const halves = { b: highByte(bc), c: byte(bc), d: highByte(de), e: byte(de), h: highByte(hl), l: byte(hl) };
  const registers = { a, bc, de, hl, sp, pc, ...halves, f: packFlags(slots), inte: readField("inte", 1) };
  return { register: (name) => registers[name], peek: (address) => entry(RAM, homeOf(address, wiring), 1) };
}
