import type { Field } from "../layout.ts";
import type { Signature } from "../wasm/module.ts";

/**
 * Regions pass these to one another as arguments, as many as engines keep in registers, and the rest of the state
 * in memory. The last region writes all of it back and returns the program counter.
 */
export const PASSED_TO_REGION: readonly Field[] = ["budget", "a", "bc", "de", "hl", "sp"];

export const REGION_SIGNATURE: Signature = { parameters: PASSED_TO_REGION.length, returns: true };

export type RegionFunction = (...passed: number[]) => number;
