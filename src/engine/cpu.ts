import { counted } from "../base/format.ts";
import { Problem } from "../base/problem.ts";
import type { CpuState } from "../cpu/registers.ts";
import { FunctionTable } from "./function-table.ts";
import type { Host } from "./interpreter/functions.ts";
import { buildInterpreter, type Interpreter } from "./interpreter/interpreter.ts";
import { ADDRESSES, FIELD, Guard } from "./layout.ts";
import { EngineMemory } from "./memory.ts";
import type { Probe } from "./probe.ts";
import { hasTailCalls } from "./recompiler/convention.ts";
import { Recompiler } from "./recompiler/recompiler.ts";
import { RegisterFile } from "./register-file.ts";
import type { Wiring } from "./wiring.ts";

export const ENGINES = ["recompiler", "interpreter"] as const;
export type Engine = (typeof ENGINES)[number];

/** In a handler, the CPU's `pc` and `cycles` are those at the start of the instruction. */
export interface CpuOptions {
  readonly engine?: Engine;
  /** Answers IN. Without it, ports read as 0. */
  input?(port: number): number;
  /** Hears OUT. It may change memory, and any register but `pc`. */
  output?(port: number, value: number): void;
  /** Your own memory, in place of the CPU's 64 KB. Every access calls it, and nothing is recompiled. */
  readonly memory?: { read(address: number): number; write(address: number, value: number): void };
  /** Hears of each undocumented opcode as it runs. */
  undocumented?(opcode: number): void;
  /** Hears that HLT has run. Unless it calls `stop`, the CPU idles from then on. */
  halted?(): void;
  readonly wiring?: Wiring;
  /** How many jumps are interpreted for each instruction compiled. Lower compiles sooner; results never differ. */
  readonly patience?: number;
}

/** V8 swaps in a function's optimised code only between calls, so no call runs for longer than this. */
const SLICE_CYCLES = 4_000_000;

const { budget: BUDGET, executed: EXECUTED, executedAtEi: EXECUTED_AT_EI, fuel: FUEL, linkFuel: LINK_FUEL } = FIELD;

const PLAIN_RAM: Wiring = {};
const HOST_MEMORY: Wiring = {};
const interpreters = new WeakMap<Wiring, WebAssembly.Module>();

function interpreterFor(wiring: Wiring): WebAssembly.Module {
  try {
    const module = interpreters.get(wiring) ?? buildInterpreter({ wiring, hostMemory: wiring === HOST_MEMORY });
    interpreters.set(wiring, module);
    return module;
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Problem(
      "webassembly-refused",
      `The emulator's WebAssembly could not be compiled: ${error.message}`,
      "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. Otherwise update the browser.",
    );
  }
}

/** An Intel 8080. It starts with every register and byte of memory at 0, and advances only when asked. */
export class Cpu extends RegisterFile {
  /** The 64 KB, for reading. Change them with `write`, so that compiled code stays true. Mirrors are not filled in. */
  readonly memory: Uint8Array;
  /** The state of the wiring's circuits. */
  readonly latches: Int32Array;

  private readonly shared: EngineMemory;
  /** Sets up both engines, on a new table. */
  private readonly connect: () => void;
  private table!: FunctionTable;
  private interpreter!: Interpreter;
  private recompiler: Recompiler | undefined;
  private readonly onHalt: CpuOptions["halted"];
  private probe: Probe = {};
  private watchesReads = false;
  private request: number | null = null;
  private stopping = false;
  /** The fields count within a slice, in 32 bits. These two carry the rest. */
  private sliceEnd = 0;
  private instructionsBeforeSlice = 0;

  constructor(options: CpuOptions = {}) {
    const wiring = options.memory ? HOST_MEMORY : (options.wiring ?? PLAIN_RAM);
    const shared = new EngineMemory(wiring.memory);
    super(shared.fields);
    this.shared = shared;
    this.onHalt = options.halted;
    this.memory = shared.ram.subarray(0, ADDRESSES);
    this.latches = shared.latches;
    this.f = 0;
    this.afterEi = false;

    this.connect = () => {
      this.table = new FunctionTable(shared.wasm);
      const host = { memory: shared.wasm, table: this.table.wasm, ...this.host(options) };
      this.interpreter = new WebAssembly.Instance(interpreterFor(wiring), { host }).exports as unknown as Interpreter;
      if (options.engine === "interpreter" || options.memory || !hasTailCalls()) return;
      this.recompiler = new Recompiler(shared, wiring, this.table, options.patience);
    };
    this.connect();
  }

  /** Clock cycles since the start. */
  get cycles(): number {
    return this.sliceEnd - this.fields[BUDGET]!;
  }

  /** Instructions since the start. The RST of an interrupt counts as one. */
  get instructions(): number {
    return this.instructionsBeforeSlice + this.fields[EXECUTED]!;
  }

  /** Whether the next step takes an interrupt, rather than the instruction at `pc`. */
  get interrupting(): boolean {
    return this.request !== null && this.inte && !this.afterEi;
  }

  /**
   * Runs whole instructions while `cycles` is below `cycle`. A halted CPU idles until then.
   * Returns false if `stop` or a probe ended the run.
   */
  runUntil(cycle: number): boolean {
    const { fields } = this;
    this.stopping = false;
    while (this.cycles < cycle && !this.stopping) {
      if (this.interrupting) {
        this.acceptInterrupt();
      } else if (this.halted) {
        // Nothing can wake it during this run, so an endless run ends here.
        if (cycle === Number.POSITIVE_INFINITY) break;
        this.sliceEnd += Math.ceil(cycle) - this.cycles;
      } else {
        // A waiting request must be looked at after every instruction.
        this.startSlice(this.request === null ? Math.min(Math.ceil(cycle - this.cycles), SLICE_CYCLES) : 1);
        this.interpreter.run();
        if (this.halted) this.onHalt?.();
        if (fields[FUEL]! <= 0) this.refuel();
        if (fields[LINK_FUEL]! < 0) this.recompiler!.linker.joinBusiest(this.cycles);
      }
    }
    return !this.stopping;
  }

  /** Runs for at least this many more cycles, as `runUntil` does. */
  run(cycles: number): boolean {
    return this.runUntil(this.cycles + cycles);
  }

  /** Runs one instruction, or takes a waiting interrupt. A halted CPU idles for one cycle. */
  step(): boolean {
    return this.run(1);
  }

  /**
   * For judging the recompiler, which otherwise leaves single steps to the interpreter. Compiles the instruction that
   * each set-up leaves at `pc`, and gives a `step` for each, to be called after that set-up and before the next batch.
   */
  compileSteps(setUps: readonly (() => void)[]): (() => void)[] {
    this.renewIfWornOut();
    const entries = this.recompiler?.compileSingleSteps(setUps);
    return setUps.map((_, index) => () => {
      const before = this.instructions;
      if (entries?.[index] && this.request === null && !this.halted) {
        this.startSlice(SLICE_CYCLES);
        this.interpreter.enter(...entries[index]);
      }
      if (this.instructions === before) this.step();
    });
  }

  /** From a handler: ends the run once the present instruction is done. */
  stop(): void {
    this.stopping = true;
    this.endSlice();
  }

  /** Asks for `RST number`, from 0 to 7. The request is lost, and false returned, if interrupts are disabled. */
  interrupt(number: number): boolean {
    this.request = this.inte ? number & 7 : null;
    this.endSlice();
    return this.inte;
  }

  /** The RESET pin: the other registers keep their values. */
  reset(): void {
    this.pc = 0;
    this.inte = this.halted = this.afterEi = false;
    this.request = null;
  }

  /** The byte that the CPU would read at an address. */
  peek(address: number): number {
    return this.shared.peek(address);
  }

  /** The two bytes at an address, the low one first. */
  peekWord(address: number): number {
    return this.peek(address) | (this.peek(address + 1) << 8);
  }

  /** The address that this one mirrors, or itself. */
  home(address: number): number {
    return this.shared.home(address);
  }

  /** Changes `memory`, ROM included. */
  write(address: number, bytes: ArrayLike<number>): void {
    const { ram } = this.shared;
    if (address < 0 || address + bytes.length > ADDRESSES) {
      const message = `A write of ${counted(bytes.length, "byte")} at ${address} does not fit in memory.`;
      throw new Problem("outside-memory", message, "Keep it within addresses 0 to 65535.");
    }
    this.recompiler?.beforeHostWrite(address, bytes);
    this.memory.set(bytes, address);
    ram[ADDRESSES] = ram[0]!;
  }

  /** A copy of everything but memory and latches. */
  get state(): CpuState {
    const { a, f, b, c, d, e, h, l, sp, pc, inte, afterEi, halted, request, cycles, instructions } = this;
    return { a, f, b, c, d, e, h, l, sp, pc, inte, afterEi, halted, request, cycles, instructions };
  }
  set state({ cycles, instructions, ...rest }: CpuState) {
    this.sliceEnd = cycles + this.fields[BUDGET]!;
    this.instructionsBeforeSlice = instructions - this.fields[EXECUTED]!;
    Object.assign(this, rest);
  }

  /** Replaces the probe, or removes it. Not for use in a handler. */
  attach(probe: Probe = {}): void {
    const { shared } = this;
    const { guards, breakpoints, watchedPorts } = shared;
    this.renewIfWornOut();
    for (let address = 0; address < ADDRESSES; address++) {
      guards[address]! &= ~(Guard.readWatched | Guard.writeWatched);
    }
    breakpoints.fill(0);
    for (const address of probe.breakpoints ?? []) breakpoints[shared.home(address)] = 1;
    this.watchesReads = false;
    for (const address of probe.reads ?? []) {
      guards[shared.home(address)]! |= Guard.readWatched;
      this.watchesReads = true;
    }
    for (const address of probe.writes ?? []) guards[shared.home(address)]! |= Guard.writeWatched;
    watchedPorts.fill(0);
    for (const port of probe.ports ?? []) watchedPorts[port] = 1;

    this.probe = probe;
    this.recompiler?.watchesChanged(probe, this.watchesReads);
  }

  private get afterEi(): boolean {
    return this.fields[EXECUTED_AT_EI] === this.fields[EXECUTED];
  }
  private set afterEi(value: boolean) {
    this.fields[EXECUTED_AT_EI] = value ? this.fields[EXECUTED]! : -1;
  }

  private startSlice(cycles: number): void {
    const { fields, afterEi } = this;
    this.sliceEnd = this.cycles + cycles;
    this.instructionsBeforeSlice = this.instructions;
    fields[BUDGET] = cycles;
    fields[EXECUTED] = 0;
    this.afterEi = afterEi;
  }

  private endSlice(): void {
    this.sliceEnd = this.cycles;
    this.fields[BUDGET] = 0;
  }

  private acceptInterrupt(): void {
    const number = this.request!;
    this.stopIf(this.probe.onInterrupt?.(number));
    this.request = null;
    this.halted = false;
    this.interpreter.restart(number);
  }

  private renewIfWornOut(): void {
    if (!this.table.isWornOut) return;
    this.recompiler!.discardAll();
    this.connect();
    this.recompiler!.watchesChanged(this.probe, this.watchesReads);
  }

  private refuel(): void {
    this.renewIfWornOut();
    this.fields[FUEL] = this.recompiler?.compileHottest() ?? 0x7fffffff;
  }

  private stopIf(wanted: boolean | undefined): boolean {
    if (wanted) this.stop();
    return wanted === true;
  }

  private host({ input, output, memory, undocumented }: CpuOptions): Host {
    return {
      input: (port) => (input?.(port) ?? 0) & 0xff,
      output: (port, value) => output?.(port, value),
      read: (address) => memory!.read(address) & 0xff,
      write: (address, value) => memory!.write(address, value),
      codeOverwritten: (home) => this.recompiler!.overwritten(home),
      breakpoint: () => this.stopIf(this.probe.onBreakpoint?.()),
      watchedRead: (home, value) => this.stopIf(this.probe.onRead?.(home, value)),
      watchedWrite: (home, value) => this.stopIf(this.probe.onWrite?.(home, value)),
      watchedInput: (port, value) => this.stopIf(this.probe.onInput?.(port, value)),
      watchedOutput: (port, value) => this.stopIf(this.probe.onOutput?.(port, value)),
      undocumented: (opcode) => {
        undocumented?.(opcode);
        this.stopIf(this.probe.onUndocumented?.(opcode));
      },
    };
  }
}
