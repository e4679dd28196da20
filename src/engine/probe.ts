import type { Pair, Register } from "../cpu/registers.ts";
import type { Value } from "../cpu/value.ts";

export type Time = Readonly<Record<"cycles" | "instructions", Value>>;

/** A stretch of cycles that no slice runs past, so that filters can tell the time in it with little arithmetic. */
export interface Era {
  readonly start: number;
  readonly end: number;
  /** Any that the probe likes. */
  readonly number: number;
  /** The cycle from which its `phase` counts. */
  readonly origin: number;
}

/** Integers of at most 24 bits: the time since a moment's `base`, which may be negative, and the phase of its era. */
export type Instant = Time & { readonly phase: Value };

/** The CPU at the start of an instruction, as compiled code knows it. */
export interface Moment {
  register(name: Register | Pair | "inte"): Value;
  peek(address: Value): Value;
  /** `real`s that last for the slice: a time since the start, and the era's number. */
  readonly base: Time;
  readonly era: Value;
  /** They differ where one verdict is to serve for many instructions. The latest may lie a little past the era. */
  readonly earliest: Instant;
  readonly latest: Instant;
}

/** Each is 1 or 0. */
export interface Verdict {
  /** Whether there may be a hit at any time of the moment. */
  readonly maybe: Value;
  /** Whether there is one every time. */
  readonly surely: Value;
}

/** Is given the address and the byte that is fetched, read or written. */
export type Judge = (cpu: Moment, home: Value, value: Value) => Verdict;

/** Picks out one kind of hit, in the operations of `cpu/value.ts`. It is compiled in, to spare the handler most calls. */
export interface Filter {
  /** In order. */
  readonly homes: Uint16Array;
  /** Without one, each access is a hit. */
  readonly judge?: Judge | undefined;
  /**
   * An index into the CPU's `allowances`. While that one is high, hits may pass without the handler. Each instruction
   * that does so takes 1 from it, except from allowance 0, which counts nothing.
   */
  readonly allowance: number;
}

export const FILTER_LISTS = ["breakpointFilters", "writeFilters"] as const;
export type FilterList = (typeof FILTER_LISTS)[number];

/**
 * Watches a CPU without changing what it computes. The lists are read once, when the probe is attached, and their
 * addresses cover every mirror. Only what is listed slows the recompiler.
 *
 * In a handler, `pc` and `cycles` are those at the start of the instruction. A handler returns true to end the
 * run: before the instruction for `onBreakpoint`, after it for the others.
 */
export interface Probe {
  /** Needed by filters that look at a moment's era or phase. */
  readonly eraAt?: ((cycle: number) => Era) | undefined;

  readonly breakpoints?: Iterable<number>;
  /** Is asked again when a run resumes at the breakpoint, so it must let that one pass. */
  onBreakpoint?(): boolean;
  readonly breakpointFilters?: readonly Filter[] | undefined;

  /** Data reads: fetching an instruction and its operands does not count. */
  readonly reads?: Iterable<number>;
  onRead?(home: number, value: number): boolean;
  /** Only regions have these. The interpreter tells the handler of every read. */
  readonly readFilters?: readonly Filter[] | undefined;

  /** Includes writes that ROM ignores. The handler runs before either byte of a word is stored. */
  readonly writes?: Iterable<number>;
  onWrite?(home: number, value: number): boolean;
  readonly writeFilters?: readonly Filter[] | undefined;

  readonly ports?: Iterable<number>;
  onInput?(port: number, value: number): boolean;
  onOutput?(port: number, value: number): boolean;

  onUndocumented?(opcode: number): boolean;
  /** An interrupt is about to run `RST number`; `pc` is the address that it will return to. */
  onInterrupt?(number: number): boolean;
}
