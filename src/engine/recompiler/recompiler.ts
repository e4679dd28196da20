import { FILTER_SIGNATURE } from "../interpreter/functions.ts";
import { ADDRESSES, FIELD, Guard, MEMORY_PAGES, NEVER_HOT, TABLE } from "../layout.ts";
import type { EngineMemory } from "../memory.ts";
import { FILTER_NAMES, type Probe } from "../probe.ts";
import { compileModule, type Signature } from "../wasm/module.ts";
import type { Wiring } from "../wiring.ts";
import { PASSED_TO_REGION, REGION_SIGNATURE, type RegionFunction } from "./convention.ts";
import { emitRegion } from "./emitter.ts";
import { emitFilter } from "./filter.ts";
import { Program } from "./program.ts";
import { growRegion, type Step } from "./region.ts";

/**
 * Compiling an instruction takes about as long as interpreting this many jumps and what lies between them. Waiting
 * that long after each region keeps the time lost to compiling below the time spent interpreting, whatever the program.
 */
const PATIENCE = 200;
/** The fixed cost of a region, in instructions compiled. */
const REGION_OVERHEAD = 40;
/** The wait before the first region, in the same unit. It lets the profile fill, and spares short programs. */
const FIRST_WAIT = 200;
const MOST_REGIONS = 2000;

interface Region {
  readonly steps: readonly Step[];
  /** The bytes that its code was made from: each one's home address and value. */
  readonly bytes: ReadonlyMap<number, number>;
  readonly run: RegionFunction;
}

/** Decides what to compile and when, and discards regions whose bytes change. */
export class Recompiler {
  private readonly program: Program;
  private readonly table: WebAssembly.Table;
  private readonly patience: number;
  /** By their places in the table. */
  private readonly regions = new Map<number, Region>();
  /** Those made for the other setting of `watchesReads`, which a debugger turns on and off. */
  private setAside: Region[] = [];
  /** How many regions were made from each byte. */
  private readonly users = new Uint16Array(ADDRESSES);
  /** For each 256 bytes, how many of them are compiled. */
  private readonly compiledInPage = new Uint16Array(ADDRESSES >> 8);

  constructor(memory: EngineMemory, wiring: Wiring, table: WebAssembly.Table, patience = PATIENCE) {
    this.program = new Program(memory, wiring);
    this.table = table;
    this.patience = patience;
    memory.fields[FIELD.fuel] = Math.ceil(FIRST_WAIT * patience);
  }

  /** Compiles the region that the interpreter has missed most. Returns the fuel to burn before the next. */
  compileHottest(): number {
    const { fields, heat, entries, stores } = this.program.memory;
    const start = fields[FIELD.hottest]!;
    const steps = entries[start] ? [] : growRegion(this.program, start);
    heat[start] = entries[start] ? 0 : NEVER_HOT;
    if (steps.length > 0) this.install(this.regionOf(steps));
    stores.fill(0);
    return Math.ceil((steps.length + REGION_OVERHEAD) * this.patience);
  }

  /** Compiles the instruction at `pc` on its own and runs it, unless it needs the interpreter. */
  runOneInstruction(): void {
    const { fields } = this.program.memory;
    const instruction = this.program.decode(fields[FIELD.pc]!);
    if (!instruction) return;
    // With no other region to go on to, it must return.
    this.discardIf(() => true);
    const run = this.compile({ ...instruction, taken: [], skipped: undefined, mostlyTaken: true });
    fields[FIELD.pc] = run(...PASSED_TO_REGION.map((field) => fields[FIELD[field]]!));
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
    if (probe.writeFilter !== program.probe.writeFilter) {
      this.discardIf(() => true);
      this.setAside = [];
    }
    if (watchesReads !== program.watchesReads) this.swapRegions();
    program.probe = probe;
    for (const name of FILTER_NAMES) {
      const filter = probe[name];
      if (filter) this.table.set(TABLE[name], this.instantiate(FILTER_SIGNATURE, emitFilter(filter, program.wiring)));
      program.memory.fields[FIELD[name]] = filter ? TABLE[name] : 0;
    }
    program.watchesReads = watchesReads;
    program.memory.heat.fill(0);
    const isWatched = (step: Step) => step.filter || program.hasBreakpoint(step.address) || program.needsHost(step);
    this.discardIf(({ steps }) => steps.some(isWatched));
  }

  private compile(start: Step): RegionFunction {
    return this.instantiate(REGION_SIGNATURE, emitRegion(this.program, start));
  }

  private instantiate(signature: Signature, body: number[]): RegionFunction {
    const { program, table } = this;
    const module = compileModule({
      memoryPages: MEMORY_PAGES,
      signatures: [signature],
      imports: [],
      functions: [{ signature: 0, exportAs: "run", body }],
    });
    const { exports } = new WebAssembly.Instance(module, { host: { memory: program.memory.wasm, table } });
    return exports.run as RegionFunction;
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

  private regionOf(steps: Step[]): Region {
    const { memory } = this.program;
    const bytes = new Map<number, number>();
    for (const { address, opcode, immediate } of steps) {
      const size = immediate === undefined ? 1 : opcode.size;
      for (let at = address; at < address + size; at++) bytes.set(memory.home(at), memory.peek(at));
    }
    return { steps, bytes, run: this.compile(steps[0]!) };
  }

  private install(region: Region): void {
    const { table, regions } = this;
    const { entries, heat } = this.program.memory;
    if (regions.size >= MOST_REGIONS) this.discardIf(() => true);

    let index: number = TABLE.firstRegion;
    while (regions.has(index)) index++;
    if (index === table.length) table.grow(1);
    table.set(index, region.run);
    entries[region.steps[0]!.address] = index;
    for (const { address } of region.steps) heat[address] = 0;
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
