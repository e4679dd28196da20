/** The counts that the interpreter keeps for the recompiler. `layout.ts` describes each. */
import { add, entry, equal, less, or, shl, shr, sub, times, type Value } from "../../cpu/value.ts";
import { HEAT, NEVER_HOT, ROUTE_BITS, ROUTES, SKIPPED, TAKEN } from "../layout.ts";
import { readField, writeField } from "../translation.ts";
import type { Code } from "../wasm/code.ts";

/** 2^32 over the golden ratio, which spreads neighbouring keys far apart. */
const HASH_FACTOR = 0x9e3779b1 | 0;

/** Counts an arrival where no region starts. When the fuel is spent, it returns to give the recompiler its turn. */
export function emitHeat(code: Code, pc: Value): void {
  const heat = entry(HEAT, shl(pc, 2), 4);
  code.if(less(NEVER_HOT, heat), () => {
    code.if(less(readField("fuel"), 1), () => code.return());
    writeField(code, "fuel", sub(readField("fuel"), 1));
    code.store(HEAT, shl(pc, 2), 4, add(heat, 1));
  });
}

export function emitBranchCount(code: Code, pc: Value, taken: boolean): void {
  const counts = taken ? TAKEN : SKIPPED;
  code.store(counts, shl(pc, 2), 4, add(entry(counts, shl(pc, 2), 4), 1));
}

/** Where two routes share a place in the table, the rarer wears down the other's count before it can take over. */
export function emitRouteCount(code: Code, from: Value, to: Value): void {
  const route = code.hold(or(shl(from, 16), to));
  const place = code.hold(shl(shr(times(route, HASH_FACTOR), 32 - ROUTE_BITS), 3));
  const count = code.hold(entry(ROUTES + 4, place, 4));
  code.if(equal(count, 0), () => code.store(ROUTES, place, 4, route));
  code.store(ROUTES + 4, place, 4, add(count, sub(shl(equal(entry(ROUTES, place, 4), route), 1), 1)));
}
