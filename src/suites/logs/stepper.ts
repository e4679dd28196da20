/** Our CPU, one instruction at a time. It takes only the interrupts that it is given. */
import { RAM, RAM_END } from "../../arcade/memory-map.ts";
import type { CpmInput } from "../../cpm/machine.ts";
import { REGISTERS } from "../../cpu/registers.ts";
import type { Machine } from "../../machine/machine.ts";
import { perform, type TimedEvent } from "../../timeline/events.ts";
import { addressAt } from "../faults/dataflow.ts";
import type { Reference } from "../reference.ts";
import { DATA_PARTS, FLAG_PARTS, FLOWS, type LogState, PART, PLACES, SLOT } from "./fields.ts";

/** What last wrote a byte, if no single opcode did. `counters` is both INR M and DCR M, one after the other. */
export const Writer = { counters: 256, interrupt: 257, loader: 258, unknown: 259 } as const;
export const Op = { in: 0xdb, out: 0xd3, ei: 0xfb, rst: 0xc7, inrM: 0x34, dcrM: 0x35, pushPsw: 0xf5 } as const;
const MOST_EDITS = 100_000;

export interface RanInstruction {
  readonly at: number;
  readonly opcode: number;
  readonly before: LogState;
  /** How many ran before it. */
  readonly number: number;
  /** The address that it loaded from, and what had written there; or -1. */
  readonly loadedAt: number;
  readonly writer: number;
  /** The address that it stored at, or -1; and the bytes that were there. */
  readonly storedAt: number;
  readonly overwritten: number;
}

/** The operand of an instruction whose bytes are as in a state. */
export const operandOf = (code: number): number => ((code >> 8) & 0xff) | ((code & 0xff) << 8);
export const isCounter = (code: number): boolean => code === Op.inrM || code === Op.dcrM || code === Writer.counters;

export class Stepper {
  /** Our state, with the three bytes at PC. */
  now: LogState;
  /** The parts that may rightly differ: an input, memory that nothing wrote, and whatever is made from those. */
  doubtful = 0;
  /** The flags that we hold only because the log showed them so. */
  overruled = 0;
  /** How many instructions had run when PC was last taken from the log. */
  placedAt = -1;
  /** What a CP/M machine was given from the log, so that the debugger can go the same way. */
  readonly edits: TimedEvent<CpmInput>[] = [];

  /** Once the program has asked where the BIOS is, it may run the log's own, in memory that is vacant here. */
  private seeksBios = false;
  private readonly writers = new Uint16Array(0x10001).fill(Writer.unknown);
  private readonly reference: Reference;
  /** The next comes last. */
  private readonly events: TimedEvent<unknown>[];

  constructor(reference: Reference) {
    this.reference = reference;
    this.events = reference.events.reverse();
    this.now = this.capture();
  }

  /** Trusts no register, and no memory but a game's ROM or a CP/M program that has only now been loaded. */
  forget(isLate: boolean): void {
    const { cpm, image } = this.reference;
    this.doubtful |= DATA_PARTS;
    this.writers.fill(Writer.unknown);
    if (!cpm || !isLate) this.writers.fill(Writer.loader, image.start, image.end);
    if (!cpm) this.writers.fill(Writer.unknown, RAM, RAM_END);
  }

  /** For when something else has moved the CPU. */
  capture(): LogState {
    const { cpu } = this.reference;
    const { a, bc, de, hl, sp, pc, cycles, f } = cpu;
    const code = (cpu.peek(pc) << 16) | (cpu.peek(pc + 1) << 8) | cpu.peek(pc + 2);
    this.now = [a, bc >> 8, bc & 0xff, de >> 8, de & 0xff, hl >> 8, hl & 0xff, sp, pc, cycles, code, f];
    return this.now;
  }

  /** Runs the instruction at PC; or takes an interrupt at once, even straight after EI. */
  run(interrupt?: number): RanInstruction {
    const { reference, writers, events, now: before } = this;
    const { cpu } = reference;
    const isInterrupt = interrupt !== undefined;
    if (isInterrupt && cpu.halted) cpu.runUntil(reference.nextInterrupt);
    if (isInterrupt) cpu.state = { ...cpu.state, inte: true, afterEi: false, request: interrupt };
    const { pc: at, sp, cycles, instructions: number } = cpu;
    while (events.length > 0 && events.at(-1)!.cycle <= cycles) perform(reference.machine as Machine, events.pop()!);
    const opcode = isInterrupt ? Op.rst | (interrupt << 3) : before[SLOT.op]! >> 16;
    const { reads, writes, load, store, size } = FLOWS[opcode]!;
    let loadedAt = load ? addressAt(load, cpu, operandOf(before[SLOT.op]!)) : -1;
    let storedAt = store ? addressAt(store, cpu, operandOf(before[SLOT.op]!)) : -1;
    const overwritten = store ? cpu.peekWord(storedAt) : 0;
    cpu.runUntil(cycles + 1);
    // A conditional call or return that does not act touches no memory.
    if (writes & PART.cycles && cpu.sp === sp) loadedAt = storedAt = -1;

    const writer = loadedAt < 0 ? -1 : Math.max(writers[loadedAt]!, writers[loadedAt + size - 1]!);
    const inDoubt = (reads & this.doubtful) !== 0 || writer === Writer.unknown;
    const spoilt = reads & this.doubtful ? writes : inDoubt || opcode === Op.in ? writes & ~PART.sp : 0;
    this.doubtful = (this.doubtful & ~(writes & ~PART.cycles)) | spoilt;
    this.seeksBios ||= reference.cpm !== undefined && (loadedAt === 1 || loadedAt === 2);
    if (this.seeksBios && (this.isVacant(at) || this.isVacant(cpu.pc))) this.doubtful = -1;
    this.overruled &= ~writes;
    if (storedAt >= 0) {
      const own = isCounter(opcode) && isCounter(writer) && writer !== opcode ? Writer.counters : opcode;
      this.wrote(storedAt, size, inDoubt ? Writer.unknown : isInterrupt ? Writer.interrupt : own);
    }
    this.capture();
    return { at, opcode, before, number, loadedAt, writer, storedAt, overwritten };
  }

  /** Gives what `attempt` gives, and then puts the machine and all of this back as they were. */
  tryOut<Result>(attempt: () => Result): Result {
    const { machine } = this.reference;
    const [snapshot, was] = [machine.snapshot(), { ...this, writers: this.writers.slice(), events: [...this.events] }];
    const result = attempt();
    machine.restore(snapshot);
    Object.assign(this, was);
    return result;
  }

  /** What this instruction stored may be wrong; and if any parts are, whatever else it made. */
  distrust({ opcode, loadedAt, writer, storedAt }: RanInstruction, wrong = 0): void {
    const { writes, size } = FLOWS[opcode]!;
    if (wrong) this.doubtful |= writes;
    if (storedAt >= 0) this.wrote(storedAt, size, Writer.unknown);
    // So may the bytes that it loaded.
    const isLoadWrong = loadedAt >= 0 && writer !== Writer.loader && wrong & writes & ~FLAG_PARTS;
    if (isLoadWrong) this.wrote(loadedAt, size, Writer.unknown);
  }

  /** Undoes an instruction that has just run, in the CPU and memory. Devices and `now` stay as they are. */
  takeBack({ storedAt, overwritten, number, before }: RanInstruction): Machine {
    const { machine, cpu } = this.reference;
    for (const at of storedAt < 0 ? [] : [0, 1]) machine.poke(storedAt + at, (overwritten >> (8 * at)) & 0xff);
    const registers = Object.fromEntries([...REGISTERS, "cycles" as const].map((name) => [name, before[SLOT[name]]]));
    cpu.state = { ...cpu.state, ...registers, halted: false, instructions: number };
    return machine as Machine;
  }

  /** Gives the CPU these parts of a state. */
  adopt(state: LogState, wanted: number): void {
    const { reference, edits, now } = this;
    const { cpu, cpm } = reference;
    if (wanted & PART.pc) this.placedAt = cpu.instructions;
    cpu.f ^= (now[SLOT.f]! ^ state[SLOT.f]!) & wanted & FLAG_PARTS;
    for (const name of wanted & PLACES ? REGISTERS : [])
      if (wanted & (0x100 << SLOT[name])) cpu[name] = state[SLOT[name]]!;
    for (const register of cpm && edits.length < MOST_EDITS ? REGISTERS : [])
      if (cpu[register] !== now[SLOT[register]]) edits.push({ cycle: cpu.cycles, register, value: cpu[register] });
    this.capture();
  }

  /** Whether the code at an address may rightly be other than ours. */
  isVacant(address: number): boolean {
    return this.reference.isUnloaded(address) && this.writers[address] === Writer.unknown;
  }

  /** Hobby boards often have writable ROM and no mirrors, which the games put up with. */
  private wrote(address: number, size: number, writer: number): void {
    const { cpu, cpm } = this.reference;
    for (let at = address; at < address + size; at++)
      if (cpm || (at >= RAM && at < RAM_END)) this.writers[at] = writer;
      else this.writers[at] = this.writers[cpu.home(at)] = Writer.unknown;
  }
}
