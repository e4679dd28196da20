/** What has just happened, found by running it again an instruction at a time. */
import type { CpuState } from "../cpu/registers.ts";
import { type Call, CallStack } from "./call-stack.ts";
import { type Runner, SHORTEST_INSTRUCTION } from "./runner.ts";

/** An instruction that ran, with the CPU as it found it. */
export interface Executed extends CpuState {
  readonly bytes: readonly number[];
  /** Whether it was the RST of an interrupt, rather than the instruction at `pc`. */
  readonly interrupt: boolean;
}

export interface Recent {
  /** The innermost first. */
  readonly calls: readonly Call[];
  /** The calls that the last instruction ended, the outermost first. */
  readonly ended: readonly Call[];
  /** The oldest first. */
  readonly history: readonly Executed[];
}

/** Two frames: longer than any handler that keeps up with its interrupts. Older calls are read off the stack. */
const RECENT_CYCLES = 2 ** 16 + 2 ** 11;
const HISTORY_LENGTH = 40;

/** Silently runs the last `cycles` again. `visit` must call `step` once, which gives the calls that it ended. */
export function retrace(
  { timeline, cpu, stack: reader }: Runner,
  cycles: number,
  visit: (stack: CallStack, step: () => readonly Call[]) => void,
): CallStack {
  const { now } = timeline;
  return timeline.aside(() => {
    timeline.seek(now - cycles);
    const stack = new CallStack(cpu, reader.calls);
    const step = () => {
      stack.before();
      timeline.runUntil(Math.min(now, cpu.cycles + SHORTEST_INSTRUCTION));
      return stack.after();
    };
    for (let before = -1; cpu.cycles < now && cpu.cycles > before; ) {
      before = cpu.cycles;
      visit(stack, step);
    }
    return stack;
  });
}

export function lookBack(runner: Runner): Recent {
  const { cpu } = runner;
  const firstListed = cpu.instructions - HISTORY_LENGTH;
  const history: Executed[] = [];
  let ended: readonly Call[] = [];
  const { calls } = retrace(runner, RECENT_CYCLES, (_, step) => {
    const { instructions, pc } = cpu;
    const isListed = instructions >= firstListed;
    const interrupt = cpu.interrupting || cpu.halted;
    const entry = isListed && { ...cpu.state, interrupt, bytes: [cpu.peek(pc), cpu.peek(pc + 1), cpu.peek(pc + 2)] };
    const justEnded = step();
    if (cpu.instructions === instructions) return;
    ended = justEnded;
    if (entry) history.push(interrupt ? { ...entry, bytes: [0xc7 | cpu.pc] } : entry);
  });
  return { calls: calls.toReversed(), ended, history };
}
