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

  /** Data reads: fetching an instruction and its operands does not count. */
  readonly reads?: Iterable<number>;
  onRead?(home: number, value: number): boolean;

  /** Includes writes that ROM ignores. The handler runs while memory still has the old value. */
  readonly writes?: Iterable<number>;
  onWrite?(home: number, value: number): boolean;

  readonly ports?: Iterable<number>;
  onInput?(port: number, value: number): boolean;
  onOutput?(port: number, value: number): boolean;

  onUndocumented?(opcode: number): boolean;
  /** An interrupt is about to run `RST number`; `pc` is the address that it will return to. */
  onInterrupt?(number: number): boolean;
}
