import { counted, grouped, hex } from "../base/format.ts";
import type { UnsupportedCall } from "../cpm/calls.ts";
import { LoopWatch, SLICE_CYCLES } from "../cpm/loop-watch.ts";
import { CpmMachine } from "../cpm/machine.ts";
import type { CpmImage } from "../cpm/program.ts";
import { describeStop } from "../cpm/session.ts";
import { ConsoleText } from "../cpm/text.ts";
import { runOpening } from "./opening.ts";
import { DEFAULT_MAX_CYCLES, type RunOptions } from "./report.ts";
import { Transcript } from "./transcript.ts";

/** The exerciser prints 1,417 bytes. */
const MOST_PRINTED_BYTES = 250_000;

/** A Z80 program runs wild on an 8080. These bound how long a program may do so in silence. */
const MOST_SILENT_UNDOCUMENTED = 100_000;
const MOST_SILENT_CYCLES_AFTER_UNDOCUMENTED = 1_000_000_000;

/** The machine, and the watch kept on it for each way in which a program can fail to end. */
export class Bench {
  readonly machine: CpmMachine;
  readonly transcript: Transcript;
  readonly milliseconds: () => number;
  /** Why the program ended, if not by exiting. */
  trouble: string | undefined;
  /** The first call that needed more than a console. */
  unsupported: UnsupportedCall | undefined;

  private readonly loops: LoopWatch;
  private readonly maxCycles: number;
  /** Since the program last printed: how many undocumented opcodes ran, and the cycle of the first. */
  private astray: { count: number; since: number } | undefined;

  constructor({ bytes, origin, start }: CpmImage, { engine, maxCycles = DEFAULT_MAX_CYCLES, notes, now }: RunOptions) {
    const text = new ConsoleText();
    this.machine = new CpmMachine(bytes, {
      origin,
      start,
      engine,
      print: (byte) => this.hear(text.decode(byte)),
      unsupported: (call) => {
        this.unsupported ??= call;
      },
      undocumented: () => this.noteUndocumented(),
    });
    const { cpu } = this.machine;
    const began = now();
    this.milliseconds = () => now() - began;
    this.transcript = new Transcript(
      () => ({
        cycles: cpu.cycles,
        instructions: cpu.instructions,
        milliseconds: this.milliseconds(),
      }),
      notes,
    );
    this.loops = new LoopWatch(this.machine);
    this.maxCycles = maxCycles;
  }

  /** Runs one slice, and returns whether the program has ended. */
  advance(): boolean {
    const { machine, maxCycles } = this;
    if (machine.cpu.cycles === 0) runOpening(machine, maxCycles);
    this.transcript.endOpening();
    if (!this.trouble) machine.runUntil(Math.min(machine.cpu.cycles + SLICE_CYCLES, maxCycles));
    if (machine.status !== "exited") this.trouble ??= this.diagnose();
    const ended = machine.status === "exited" || this.trouble !== undefined;
    if (ended) this.transcript.endLine();
    return ended;
  }

  stop(trouble: string): void {
    this.trouble ??= trouble;
    this.machine.cpu.stop();
  }

  private diagnose(): string | undefined {
    const { astray, maxCycles } = this;
    const { cpu, status } = this.machine;
    if (status === "halted") return describeStop(status, cpu.pc);
    if (status === "waiting") return "It waits for the keyboard. Run it as a console program instead.";
    if (cpu.cycles >= maxCycles) {
      return `It was still running, near ${hex(cpu.pc, 4)}H, at the limit of ${counted(maxCycles, "cycle")}.`;
    }
    if (this.loops.repeats()) return describeStop("looping", cpu.pc);
    const wild =
      astray &&
      (astray.count > MOST_SILENT_UNDOCUMENTED || cpu.cycles - astray.since > MOST_SILENT_CYCLES_AFTER_UNDOCUMENTED);
    return wild ? "It has run wild, and prints nothing more." : undefined;
  }

  private hear(character: string): void {
    const { printed, cpu } = this.machine;
    this.astray = undefined;
    // One instruction ago is the program's CALL, which is more use in the debugger than the BDOS's OUT.
    if (printed <= MOST_PRINTED_BYTES) this.transcript.add(character, cpu.instructions - 1);
    else this.stop(`It prints without end, and was stopped after ${grouped(MOST_PRINTED_BYTES)} bytes.`);
  }

  private noteUndocumented(): void {
    this.astray ??= { count: 0, since: this.machine.cpu.cycles };
    this.astray.count++;
  }
}
