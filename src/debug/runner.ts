import { Arcade } from "../arcade/arcade.ts";
import type { Cpu } from "../engine/cpu.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { Allowances, type Counters } from "./allowances.ts";
import { beamEras } from "./eras.ts";
import type { Formula } from "./expressions.ts";
import { StackReader } from "./stack-reader.ts";

export const TRAP_KINDS = ["execute", "read", "write", "input", "output", "undocumented", "watchdog"] as const;

/** Something to look out for during a run. */
export interface Trap {
  readonly on: (typeof TRAP_KINDS)[number] | "interrupt";
  /** Addresses or ports, for the kinds that have them. Their mirrors count too. */
  readonly range?: readonly [first: number, last: number];
  /** Is asked with the CPU as it was at the start of the instruction. */
  readonly when?:
    | (((address: number, value: number) => unknown) & Partial<Pick<Formula, "judge" | "times" | "mayHoldWithin">>)
    | undefined;
  /** Above 1, it is worth counting its hits in compiled code. */
  readonly every?: number;
}

export interface Hit {
  readonly trap: Trap;
  /** The number of the instruction that caused it, which is how many ran before it. */
  readonly instruction: number;
  readonly address: number;
  readonly value: number;
}

/** No instruction is shorter, so a run of this many cycles holds one at most. */
export const SHORTEST_INSTRUCTION = 4;

/** A trap that is not compiled in is armed only for the stretches of this length in which its condition can hold. */
const STRETCH_CYCLES = 2 ** 28;

const isCompiled = ({ on }: Trap) => on === "execute" || on === "read" || on === "write";

const NO_COUNTERS: Counters = new Map();

/** Runs a timeline with traps set. At any other time they are ignored, so a seek passes over them. */
export class Runner {
  readonly timeline: Timeline;
  readonly cpu: Cpu;
  readonly arcade: Arcade | undefined;
  readonly stack: StackReader;
  private readonly allowances: Allowances;
  private armed: readonly Trap[] = [];
  private hear: ((hit: Hit) => boolean) | undefined;
  private stoppedBy: Hit | undefined;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
    this.cpu = timeline.machine.cpu;
    this.arcade = timeline.machine instanceof Arcade ? timeline.machine : undefined;
    this.stack = new StackReader(this.cpu);
    this.allowances = new Allowances(this.cpu);
  }

  /**
   * Runs to a cycle, or until the machine can go no further, or to the first hit for which `stopAt` says so.
   * After the first instruction, a trap's counter may be given hits that `stopAt` never hears of.
   */
  run(cycle: number, traps: readonly Trap[], stopAt: (hit: Hit) => boolean, counters = NO_COUNTERS): Hit | undefined {
    const { cpu, timeline, allowances } = this;
    this.hear = stopAt;
    this.stoppedBy = undefined;
    for (let before = -1; cpu.cycles < cycle && cpu.cycles > before && !this.stoppedBy; ) {
      before = cpu.cycles;
      // The watchdog may bite just after the last instruction.
      const live = traps.filter((trap) => isCompiled(trap) || (trap.when?.mayHoldWithin?.(2 * STRETCH_CYCLES) ?? true));
      if (live.length !== this.armed.length || live.some((trap, index) => trap !== this.armed[index])) this.arm(live);
      allowances.countDuring(NO_COUNTERS, () => timeline.runUntil(before + 1));
      if (this.stoppedBy) break;
      allowances.countDuring(counters, () => timeline.runUntil(Math.min(cycle, before + STRETCH_CYCLES)));
    }
    this.hear = undefined;
    return this.stoppedBy;
  }

  /** Runs towards the start of an instruction, no further than a cycle. Returns whether it got there. */
  approach(instruction: number, cycle: number): boolean {
    const { cpu } = this;
    for (let before = -1; cpu.instructions < instruction && cpu.cycles < cycle && cpu.cycles > before; ) {
      before = cpu.cycles;
      this.timeline.runUntil(Math.min(cycle, before + (instruction - cpu.instructions) * SHORTEST_INSTRUCTION));
    }
    return cpu.instructions >= instruction;
  }

  /** Goes silently to the start of an instruction that has already run. */
  revisit(instruction: number): void {
    const { timeline } = this;
    timeline.seek(timeline.shortcut((cpu) => cpu.instructions < instruction));
    timeline.silently(() => this.approach(instruction, timeline.end));
  }

  /** Leaves the machine with no probe of ours. */
  release(): void {
    this.armed = [];
    this.cpu.attach();
    if (this.arcade) this.arcade.onWatchdog = undefined;
  }

  private arm(traps: readonly Trap[]): void {
    const { cpu, arcade, allowances } = this;
    this.armed = traps;
    allowances.shareAmong(traps);
    const watch = (kind: Trap["on"]) => {
      const watches = traps.filter(({ on }) => on === kind).map((trap) => this.watch(trap));
      const check = (address: number, value: number, instruction = cpu.instructions): boolean => {
        let stop = false;
        if (this.hear) for (const { spring } of watches) stop = spring(address, value, instruction) || stop;
        return stop;
      };
      const filters = () =>
        watches.map(({ trap, places }) => ({
          homes: Uint16Array.from(places!).sort(),
          judge: trap.when?.judge,
          allowance: allowances.indexOf(trap),
        }));
      return { places: watches.flatMap(({ places }) => [...(places ?? [])]), check, filters };
    };
    const [execute, read, write] = [watch("execute"), watch("read"), watch("write")];
    const [input, output] = [watch("input"), watch("output")];
    const [undocumented, interrupt, watchdog] = [watch("undocumented"), watch("interrupt"), watch("watchdog")];
    // Filters slow every push or pop a little, so plain watchpoints go without.
    const isSelective = (kind: Trap["on"]) =>
      traps.some((trap) => trap.on === kind && (trap.when?.judge || allowances.indexOf(trap)));
    cpu.attach({
      eraAt: beamEras(traps.flatMap(({ when }) => [...(when?.times ?? [])])),
      breakpoints: execute.places,
      onBreakpoint: () => execute.check(cpu.home(cpu.pc), cpu.peek(cpu.pc)),
      breakpointFilters: execute.places.length > 0 ? execute.filters() : undefined,
      reads: read.places,
      onRead: read.check,
      readFilters: isSelective("read") ? read.filters() : undefined,
      writes: write.places,
      onWrite: write.check,
      writeFilters: isSelective("write") ? write.filters() : undefined,
      ports: [...input.places, ...output.places],
      onInput: input.check,
      onOutput: output.check,
      onUndocumented: (opcode) => undocumented.check(cpu.pc, opcode),
      onInterrupt: (number) => interrupt.check(cpu.pc, number),
    });
    // The watchdog bites between instructions, so the one before takes the blame.
    if (arcade) arcade.onWatchdog = () => watchdog.check(cpu.pc, 0, cpu.instructions - 1);
  }

  private watch(trap: Trap) {
    const places = this.placesOf(trap);
    const spring = (address: number, value: number, instruction: number): boolean => {
      if ((places && !places.has(address)) || (trap.when && !trap.when(address, value))) return false;
      const hit = { trap, instruction, address, value };
      this.allowances.collect(trap);
      const stop = this.hear!(hit);
      this.allowances.grant(trap);
      if (stop) this.stoppedBy ??= hit;
      return stop;
    };
    return { trap, places, spring };
  }

  private placesOf({ on, range }: Trap): Set<number> | undefined {
    if (!range) return undefined;
    const listed = Array.from({ length: range[1] - range[0] + 1 }, (_, offset) => range[0] + offset);
    if (on !== "input" && on !== "output") return new Set(listed.map((address) => this.cpu.home(address)));
    const mask = this.arcade?.game.board[on === "input" ? "reads" : "writes"].mask ?? 0xff;
    const decoded = new Set(listed.map((port) => port & mask));
    return new Set(Array.from({ length: 256 }, (_, port) => port).filter((port) => decoded.has(port & mask)));
  }
}
