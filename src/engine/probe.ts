import type { Pair, Register } from "../cpu/registers.ts";
import type { Value } from "../cpu/value.ts";

/** The CPU at the start of an instruction, as compiled code knows it. */
export interface Moment {
  register(name: Register | Pair | "inte"): Value;
  peek(address: Value): Value;
}

/**
 * Says, in the operations of `cpu/value.ts`, where a handler may return true: 0 where it surely would not. It is
 * compiled in, to spare the handler most calls. It is given the address and the byte that is fetched or written.
 */
export type Filter = (cpu: Moment, home: Value, value: Value) => Value;

export const FILTER_NAMES = ["breakpointFilter", "writeFilter"] as const;
export type FilterName = (typeof FILTER_NAMES)[number];

/**
 * Watches a CPU without changing what it computes. The lists are read once, when the probe is attached, and their
 * addresses cover every mirror. Only what is listed slows the recompiler.
 *
 * In a handler, `pc` and `cycles` are those at the start of the instruction. A handler returns true to end the
 * run: before the instruction for `onBreakpoint`, after it for the others.
 */
export interface Probe {
  readonly breakpoints?: Iterable<number>;
  /** Is asked again when a run resumes at the breakpoint, so it must let that one pass. */
  onBreakpoint?(): boolean;
  readonly breakpointFilter?: Filter | undefined;

  /** Data reads: fetching an instruction and its operands does not count. */
  readonly reads?: Iterable<number>;
  onRead?(home: number, value: number): boolean;

  /** Includes writes that ROM ignores. The handler runs while memory still has the old value. */
  readonly writes?: Iterable<number>;
  onWrite?(home: number, value: number): boolean;
  readonly writeFilter?: Filter | undefined;

  readonly ports?: Iterable<number>;
  onInput?(port: number, value: number): boolean;
  onOutput?(port: number, value: number): boolean;

  onUndocumented?(opcode: number): boolean;
  /** An interrupt is about to run `RST number`; `pc` is the address that it will return to. */
  onInterrupt?(number: number): boolean;
}
