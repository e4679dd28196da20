/** Where the time went, and what has run. */
import type { Call } from "./call-stack.ts";
import { retrace } from "./recent.ts";
import type { Runner } from "./runner.ts";

export interface RoutineTime {
  /** Absent for code that nothing called. */
  readonly routine: number | undefined;
  calls: number;
  /** Cycles in its own instructions. */
  self: number;
  /** With the routines that it called, but not the interrupts that came meanwhile. */
  total: number;
}

export interface Profile {
  readonly cycles: number;
  /** The busiest first. */
  readonly routines: readonly RoutineTime[];
  /** The cycles spent on the instruction at each address. */
  readonly cyclesAt: Float64Array;
}

/** Profiles the last `cycles`, or as many as there have been. */
export function profile(runner: Runner, cycles: number): Profile {
  const { cpu } = runner;
  const times = new Map<number | undefined, RoutineTime>();
  const timeOf = (routine: number | undefined) =>
    times.get(routine) ?? times.set(routine, { routine, calls: 0, self: 0, total: 0 }).get(routine)!;
  const cyclesAt = new Float64Array(0x10000);
  let innermost: Call | undefined;
  /** The routines that are being charged, the innermost first. */
  let charged: RoutineTime[] | undefined;
  let all = 0;

  retrace(runner, cycles, ({ calls }, step) => {
    const { pc, cycles: before, instructions, interrupting } = cpu;
    const callers = charged ?? chain(calls).map(timeOf);
    innermost = calls.at(-1);
    step();
    const call = calls.at(-1);
    charged = call === innermost ? callers : chain(calls).map(timeOf);
    if (call?.instruction === instructions) timeOf(call.routine).calls++;

    const spent = cpu.cycles - before;
    const payers = interrupting ? charged : callers;
    payers[0]!.self += spent;
    for (const time of payers) time.total += spent;
    if (!interrupting) cyclesAt[pc]! += spent;
    all += spent;
  });
  return { cycles: all, routines: [...times.values()].sort((left, right) => right.self - left.self), cyclesAt };
}

/** Each routine once, from the innermost out to the nearest interrupt or the top level. */
function chain(calls: readonly Call[]): (number | undefined)[] {
  const handler = calls.findLastIndex(({ interrupt }) => interrupt);
  const routines = calls.slice(Math.max(handler, 0)).map(({ routine }) => routine);
  return [...new Set([...routines.reverse(), ...(handler < 0 ? [undefined] : [])])];
}

/** Setting the probe takes about as long as this many visits to a breakpoint. */
const VISITS_PER_PROBE = 50_000;

/**
 * Marks each address at which an instruction has started, in the whole run so far. All have a breakpoint at first and
 * lose it once seen, so the run soon reaches full speed.
 */
export function coverage(runner: Runner): Uint8Array {
  const { timeline, cpu } = runner;
  const { now } = timeline;
  const ran = new Uint8Array(0x10000);
  let visits = 0;
  const onBreakpoint = () => {
    ran[cpu.home(cpu.pc)] = 1;
    return ++visits > VISITS_PER_PROBE;
  };
  runner.release();
  timeline.aside(() => {
    timeline.seek(timeline.start);
    for (let before = -1; cpu.cycles < now && cpu.cycles > before; ) {
      if (before < 0 || visits > VISITS_PER_PROBE) {
        cpu.attach({ breakpoints: [...ran.keys()].filter((address) => !ran[cpu.home(address)]), onBreakpoint });
        visits = 0;
      }
      before = cpu.cycles;
      timeline.runUntil(now);
    }
  });
  runner.release();
  return ran.map((_, address) => ran[cpu.home(address)]!);
}
