/** Our own run of a program: what a trace prints, and what another emulator's log or RAM is compared with. */
import { Arcade, type ArcadeInput } from "../arcade/arcade.ts";
import { MID_SCREEN, USUAL_TIMING } from "../arcade/beam.ts";
import type { Program } from "../arcade/game.ts";
import { CpmMachine } from "../cpm/machine.ts";
import type { CpmImage } from "../cpm/program.ts";
import { PROGRAM_START } from "../cpm/systems.ts";
import { OPCODES } from "../cpu/opcodes.ts";
import type { Cpu, Engine } from "../engine/cpu.ts";
import type { Machine, Snapshot } from "../machine/machine.ts";
import type { Timing } from "../machine/timing.ts";
import type { TimedEvent } from "../timeline/events.ts";
import { Timeline } from "../timeline/timeline.ts";

interface ReferenceGame extends Partial<Program> {
  readonly rom: Uint8Array;
  readonly origin?: "dump" | "bundled" | "unknown";
  /** A played game: where it starts, what the player did, and the cycle at which it ends. */
  readonly replay?: { origin: Snapshot; events: readonly TimedEvent<ArcadeInput>[]; end: number };
}

/** A CP/M program, or a game for the arcade board. */
export type ReferenceProgram = Omit<CpmImage, "name"> | ReferenceGame;

const FEWEST_CYCLES = 4;
/** A long run is cut into pieces of this length, between which it can be cancelled. */
const SEEK_CYCLES = 2 ** 24;
const SYSTEM_START = 0xfe00;

export class Reference {
  readonly machine: CpmMachine | Arcade;
  readonly cpm: CpmMachine | undefined;
  readonly cpu: Cpu;
  readonly timing: Timing;
  readonly game: ReferenceGame | undefined;
  /** Where the program was loaded. */
  readonly image: { readonly start: number; readonly end: number };
  /** The machine before its first instruction. */
  readonly origin: Snapshot;

  private runner: Pick<Machine, "runUntil"> | undefined;

  constructor(program: ReferenceProgram, engine?: Engine) {
    if ("rom" in program) {
      this.game = program;
      this.machine = new Arcade(program, { engine });
      this.timing = this.machine.timing;
      this.image = { start: 0, end: program.rom.length };
      if (program.replay) this.machine.restore(program.replay.origin);
    } else {
      const { bytes, origin = PROGRAM_START, start } = program;
      this.machine = this.cpm = new CpmMachine(bytes, { engine, origin, start });
      this.timing = USUAL_TIMING;
      this.image = { start: origin, end: origin + bytes.length };
    }
    this.cpu = this.machine.cpu;
    this.origin = this.machine.snapshot();
  }

  /** The inputs of a replay that are still to come. */
  get events(): TimedEvent<ArcadeInput>[] {
    return this.game?.replay?.events.filter(({ cycle }) => cycle >= this.cpu.cycles) ?? [];
  }

  /** Whether it will run another instruction with no help from outside. */
  get isAlive(): boolean {
    return this.cpm ? this.cpm.status === "running" : !this.cpu.halted || this.cpu.inte;
  }

  /** The cycle at which the board next asks for an interrupt. */
  get nextInterrupt(): number {
    const { timing, cpu } = this;
    const frame = timing.framesAt(cpu.cycles) + 1;
    const middle = timing.lineStart(frame, MID_SCREEN);
    return cpu.cycles < middle ? middle : timing.frameEnd(frame);
  }

  inProgram(address: number): boolean {
    return address >= this.image.start && address < this.image.end;
  }

  /** In CP/M's page zero, or its BDOS or BIOS. */
  inSystem(address: number): boolean {
    return this.cpm !== undefined && (address < PROGRAM_START || address >= SYSTEM_START) && !this.inProgram(address);
  }

  /** Whether the instruction at an address is neither our system's, nor the program's as that was loaded. */
  isUnloaded(address: number): boolean {
    if (!this.inProgram(address)) return !this.inSystem(address);
    const { cpu, cpm, origin } = this;
    const { size } = OPCODES[cpu.peek(address)]!;
    return !!cpm && origin.ram.subarray(address, address + size).some((byte, at) => byte !== cpu.peek(address + at));
  }

  restore(snapshot: Snapshot): void {
    this.machine.restore(snapshot);
    this.runner = undefined;
  }

  /** With the inputs of any replay. */
  runUntil(cycle: number): void {
    this.runner ??= this.game?.replay ? new Timeline(this.machine as Arcade, { events: this.events }) : this.machine;
    this.runner.runUntil(cycle);
  }

  /** Runs this many instructions. */
  *skip(instructions: number): Generator<void> {
    const { cpu } = this;
    const target = cpu.instructions + instructions;
    while (cpu.instructions < target && this.isAlive) {
      yield this.runUntil(cpu.cycles + Math.min((target - cpu.instructions) * FEWEST_CYCLES, SEEK_CYCLES));
    }
  }

  /** Runs until it is at an address, or with none at any, where `accepts` agrees; but not past the cycle `last`. */
  *reach(address: number | undefined, last: number, accepts = () => true): Generator<void> {
    const { cpu } = this;
    const isThere = () => cpu.pc === (address ?? cpu.pc) && accepts();
    cpu.attach({ breakpoints: address === undefined ? cpu.memory.keys() : [address], onBreakpoint: isThere });
    while (!isThere() && cpu.cycles < last && this.isAlive) yield this.runUntil(cpu.cycles + SEEK_CYCLES);
    cpu.attach();
  }
}
