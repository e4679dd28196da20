import type { CompiledFunction, FunctionTable } from "../function-table.ts";
import { FILTER_SIGNATURE } from "../interpreter/functions.ts";
import { ADDRESSES, FIELD, Guard, TABLE } from "../layout.ts";
import type { EngineMemory } from "../memory.ts";
import { FILTER_LISTS, type Probe } from "../probe.ts";
import type { Wiring } from "../wiring.ts";
import { REGION_SIGNATURE } from "./convention.ts";
import { emitRegion } from "./emitter.ts";
import { emitFilters } from "./filters.ts";
import { Planner } from "./planner.ts";
import { Program } from "./program.ts";
import type { Step } from "./region.ts";

interface Region {
  readonly steps: readonly Step[];
  /** The bytes that its code was made from: each one's home address and value. */
  readonly bytes: ReadonlyMap<number, number>;
  readonly run: CompiledFunction;
}

/** Compiles regions, and discards those whose bytes change. */
export class Recompiler {
  private readonly program: Program;
  private readonly table: FunctionTable;
  private readonly planner: Planner;
  /** By their places in the table. */
  private readonly regions = new Map<number, Region>();
  /** Those made for the other setting of `watchesReads`, which a debugger turns on and off. */
  private setAside: Region[] = [];
  /** How many regions were made from each byte. */
  private readonly users = new Uint16Array(ADDRESSES);
  /** For each 256 bytes, how many of them are compiled. */
  private readonly compiledInPage = new Uint16Array(ADDRESSES >> 8);

  constructor(memory: EngineMemory, wiring: Wiring, table: FunctionTable, patience?: number) {
    this.program = new Program(memory, wiring);
    this.table = table;
    this.planner = new Planner(this.program, patience);
    memory.fields[FIELD.fuel] = this.planner.firstWait;
  }

  /** Compiles the regions that the interpreter has missed most. Returns the fuel to burn before the next turn. */
  compileHottest(): number {
    const batch = this.planner.nextBatch();
    const compiled = this.compile(batch.map((steps) => steps[0]!));
    for (const [index, steps] of batch.entries()) this.install(this.regionOf(steps, compiled[index]!));
    this.program.memory.stores.fill(0);
    return this.planner.wait([...this.regions.values()].reduce((sum, { steps }) => sum + steps.length, 0));
  }

  /** Compiles the instruction at `pc` on its own, unless it needs the interpreter. Gives its place in the table. */
  compileOneInstruction(): number | undefined {
    const instruction = this.program.decode(this.program.memory.fields[FIELD.pc]!);
    if (!instruction) return undefined;
    // With no other region to go on to, it must return.
    this.discardIf(() => true);
    const [run] = this.compile([{ ...instruction, taken: [], skipped: undefined, mostlyTaken: true }]);
    this.table.set(TABLE.firstRegion, run!);
    return TABLE.firstRegion;
  }

  /** The program is about to store to a compiled byte. */
  overwritten(home: number): void {
    this.program.rewritten[home] = 1;
    this.discardIf(({ bytes }) => bytes.has(home));
  }

  beforeHostWrite(address: number, bytes: ArrayLike<number>): void {
    const { ram } = this.program.memory;
    const end = Math.min(address + bytes.length, ADDRESSES);
    for (let at = address; at < end; at++) {
      if (!this.compiledInPage[at >> 8]) at |= 0xff;
      else if (this.users[at] && ram[at] !== bytes[at - address]) this.discardIf((region) => region.bytes.has(at));
    }
  }

  /** Discards the regions that would run past something now watched. */
  watchesChanged(probe: Probe, watchesReads: boolean): void {
    const { program } = this;
    if (probe.writeFilters !== program.probe.writeFilters || probe.readFilters !== program.probe.readFilters)
      this.discardAll();
    if (watchesReads !== program.watchesReads) this.swapRegions();
    program.setProbe(probe);
    for (const list of FILTER_LISTS) {
      const place = probe[list] ? TABLE[list] : 0;
      if (place) this.table.set(place, this.table.compile(FILTER_SIGNATURE, [emitFilters(program, list)])[0]!);
      program.memory.fields[FIELD[list]] = place;
    }
    program.watchesReads = watchesReads;
    program.memory.heat.fill(0);
    const isWatched = (step: Step) => step.filters || program.hasBreakpoint(step.address) || program.needsHost(step);
    this.discardIf(({ steps }) => steps.some(isWatched));
  }

  discardAll(): void {
    this.discardIf(() => true);
    this.setAside = [];
  }

  private compile(starts: Step[]): CompiledFunction[] {
    const bodies = starts.map((start) => emitRegion(this.program, start));
    return bodies.length > 0 ? this.table.compile(REGION_SIGNATURE, bodies) : [];
  }

  private swapRegions(): void {
    const { ram, entries } = this.program.memory;
    const returning = this.setAside;
    this.setAside = [...this.regions.values()];
    this.discardIf(() => true);
    for (const region of returning) {
      const isTrue = [...region.bytes].every(([home, byte]) => ram[home] === byte);
      if (isTrue && !entries[region.steps[0]!.address]) this.install(region);
    }
  }

  private regionOf(steps: Step[], run: CompiledFunction): Region {
    const { memory } = this.program;
    const bytes = new Map<number, number>();
    for (const { address, opcode, immediate } of steps) {
      const size = immediate === undefined ? 1 : opcode.size;
      for (let at = address; at < address + size; at++) bytes.set(memory.home(at), memory.peek(at));
    }
    return { steps, bytes, run };
  }

  private install(region: Region): void {
    const { table, regions } = this;
    const { entries, heat } = this.program.memory;
    let index: number = TABLE.firstRegion;
    while (regions.has(index)) index++;
    table.set(index, region.run);
    entries[region.steps[0]!.address] = index;
    heat[region.steps[0]!.address] = 0;
    for (const home of region.bytes.keys()) this.countUser(home, +1);
    regions.set(index, region);
  }

  private discardIf(isStale: (region: Region) => boolean): void {
    const { entries } = this.program.memory;
    for (const [index, region] of this.regions) {
      if (!isStale(region)) continue;
      this.regions.delete(index);
      this.table.set(index, null);
      entries[region.steps[0]!.address] = 0;
      for (const home of region.bytes.keys()) this.countUser(home, -1);
    }
  }

  private countUser(home: number, change: 1 | -1): void {
    const before = this.users[home]!;
    this.users[home] = before + change;
    if (before !== 0 && before + change !== 0) return;
    this.program.memory.guards[home]! ^= Guard.compiled;
    this.compiledInPage[home >> 8]! += change;
  }
}
