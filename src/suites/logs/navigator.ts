/** Steers our CPU to where the log is, through what logs often leave out: interrupts, IN, OUT and calls to CP/M. */
import { Sightings } from "../../base/sightings.ts";
import { Key } from "../../cpm/console.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import type { Cpu } from "../../engine/cpu.ts";
import type { Reference } from "../reference.ts";
import { DeviceWatch } from "./devices.ts";
import { bytesOf, FLAG_PARTS, FLOWS, type LogState, PART, partsOf, SLOT } from "./fields.ts";
import { type LogReading, shownBy } from "./reading.ts";
import { Op, type RanInstruction, Stepper, Writer } from "./stepper.ts";

const [CALL_BDOS, READ_LINE, CPM_JUMPS_END] = [0xcd0500, 10, 8];
const SYSTEM_RESULTS = partsOf("af", "b", "hl");
/** The likeliest first. */
const VECTORS = [8, 16, 56, 0, 24, 32, 40, 48];
export const MOST_UNSHOWN = 8;
const WATCHDOG_FRAMES = 254;

export class LogNavigator {
  readonly reference: Reference;
  readonly cpu: Cpu;
  readonly reading: LogReading;
  readonly stepper: Stepper;
  readonly devices: DeviceWatch;
  /** What had to be taken from the log. */
  readonly notes = new Sightings<string>();
  /** The parts that the log shows. */
  readonly shown: number;
  readonly showsExecuted: boolean;
  /** The instruction that the latest state follows. */
  ran: RanInstruction;
  /** `away`: the log is in a system of its own. `blind`: it was given keys. `lost`: it has a gap. */
  status: "following" | "away" | "ended" | "blind" | "lost" | "astray" | "slid" | "abandoned" = "following";
  line = 0;
  /** Whether the log starts where our run does not, so that we put the CPU there. */
  isPlaced = false;

  /** The port that IN has read since the last state, or -1. */
  protected portRead = -1;
  private hidesPorts = false;
  /** Whether an interrupt has been seen to share a step with an instruction. */
  private sharesSteps = false;
  /** Until then, an instruction may have run just before the last interrupt, which came at this SP. */
  private owedAt = -1;

  constructor(reference: Reference, reading: LogReading) {
    reference.restore(reading.start ?? reference.origin);
    this.reference = reference;
    this.cpu = reference.cpu;
    this.reading = reading;
    this.stepper = new Stepper(reference);
    this.devices = new DeviceWatch(reference);
    this.shown = shownBy(reading);
    this.showsExecuted = reading.timing.pc === "executed";
    const noMemory = { loadedAt: -1, writer: -1, storedAt: -1, overwritten: 0 };
    this.ran = { at: this.cpu.pc, opcode: 0, before: this.stepper.now, number: 0, ...noMemory };
  }

  /** The address that the log's PC stands for. A long instruction ends there by chance less often than a short one. */
  addressOf(log: LogState): number {
    const pc = log[SLOT.pc]!;
    return [pc - 3, pc - 2, pc - 1].find((address) => this.shown & PART.pc && this.isAt(log, address)) ?? pc;
  }

  /** The registers and flags that the log shows otherwise. */
  wrongData(log: LogState, ours = this.stepper.now): number {
    let wrong = (log[SLOT.f]! ^ ours[SLOT.f]!) & FLAG_PARTS;
    for (let slot = 0; slot <= SLOT.sp; slot++) if (log[slot] !== ours[slot]) wrong |= 0x100 << slot;
    return wrong & this.shown;
  }

  /** Whether the log's PC stands for this address. */
  isAt(log: LogState, address: number): boolean {
    const { timing } = this.reading;
    const pc = log[SLOT.pc]!;
    if (!(this.shown & PART.pc)) return !this.reference.inSystem(address) || this.pushed(log, 0) === 0;
    if (timing.pc === "next" || this.showsExecuted) return pc === address;
    if (pc === ((address + (timing.pc === "past" ? OPCODES[this.cpu.peek(address)]!.size : 1)) & 0xffff)) return true;
    // An interrupt's RST is not fetched, and another system's instructions have other lengths.
    return (this.cpu.inte && pc === address && address === this.cpu.pc) || (address === 5 && pc > 5 && pc < 8);
  }

  /** How far below our SP the log's is; or `otherwise`, if it shows none. */
  pushed(log: LogState, otherwise: number): number {
    return this.shown & PART.sp ? ((this.cpu.sp - log[SLOT.sp]!) << 16) >> 16 : otherwise;
  }

  protected run(): RanInstruction {
    const { reference, stepper, devices, cpu } = this;
    const ran = stepper.run();
    if (this.reading.ignored.opcodes[ran.opcode]) stepper.distrust(ran, PART.pc);
    if (ran.opcode === Op.in) this.portRead = bytesOf(ran.before)[1]!;
    devices.ran(ran, this.ran.writer === Writer.interrupt);
    if (cpu.sp < CPM_JUMPS_END && ran.storedAt === cpu.sp && reference.inSystem(cpu.sp)) this.status = "astray";
    if (reference.inSystem(stepper.now[SLOT.pc]!)) stepper.doubtful |= SYSTEM_RESULTS;
    if (!reference.inSystem(ran.at)) return ran;
    stepper.doubtful |= PART.cycles | (this.shown & PART.pc ? SYSTEM_RESULTS : 0);
    if (reference.cpm!.status !== "waiting") return ran;
    if (cpu.c === READ_LINE) this.status = "blind";
    stepper.edits.push({ cycle: cpu.cycles, input: { key: Key.enter } });
    reference.cpm!.apply({ key: Key.enter });
    stepper.capture();
    return ran;
  }

  /** Returns whether it got to the log's address. */
  protected approach(log: LogState): boolean {
    const { cpu } = this;
    for (let moves = 0; cpu.halted || !this.isAt(log, cpu.pc); moves++) {
      if (moves < MOST_UNSHOWN && this.moveUnshown(log)) this.stepper.doubtful |= PART.cycles;
      else if (this.status === "ended" || !cpu.halted) return this.status === "ended";
      else return this.isAt(log, cpu.pc - 1) || (this.isAt(log, cpu.pc) && (cpu.inte || !this.showsExecuted));
    }
    return true;
  }

  /** Runs what a line stands for: the instruction at our PC, or an interrupt in its place. */
  protected advance(log: LogState): void {
    const { cpu, showsExecuted, reading } = this;
    const hasPushed = cpu.inte ? this.pushed(log, 2) !== 0 : !this.reference.cpm && this.pushed(log, 0) > 0;
    if (!showsExecuted && hasPushed && (cpu.inte || cpu.peek(cpu.pc) !== Op.ei) && this.meetsInterrupt(log)) return;
    const showsNext = !showsExecuted && (reading.timing.after || reading.start || this.isPlaced);
    if (showsNext && this.isPort(cpu.pc) && !this.leadsTo(log, cpu.pc)) {
      let past = cpu.pc;
      while (this.isPort(past) && past < cpu.pc + 2 * MOST_UNSHOWN) past += 2;
      while (cpu.pc < past && (this.hidesPorts || this.leadsTo(log, past))) this.passPort();
    }
    // A return from CP/M may have no line either. If the line shows a return and no more, it is its own.
    if (showsNext && cpu.pc === 5 && this.reference.cpm) {
      const caller = cpu.peekWord(cpu.sp);
      const onlyReturns = this.pushed(log, 0) === -2 && !(this.wrongData(log) & ~PART.sp & ~SYSTEM_RESULTS);
      const isOwnLine = this.isAt(log, caller) || (onlyReturns && FLOWS[cpu.peek(caller)]!.writes & PART.sp);
      if (!isOwnLine && this.leadsTo(log, caller, cpu.sp + 2)) this.leaveSystem();
    }
    // A line that shows a push may yet turn out to be an interrupt's.
    if (cpu.halted || (showsExecuted && cpu.inte && this.pushed(log, 0) === 2)) this.stepper.doubtful |= PART.cycles;
    if (!cpu.halted) this.ran = this.run();
  }

  /** Where PC is printed after its instruction, an interrupt's own line shows only as a push. */
  protected isInterruptsLine(log: LogState): boolean {
    const { cpu, stepper } = this;
    if (!cpu.inte || log[SLOT.pc] !== cpu.pc || !(cpu.halted || this.pushed(log, 0) === 2)) return false;
    const { store, condition } = OPCODES[cpu.peek(cpu.pc)]!;
    const mayBe = (store?.at !== "push" || !!condition) && !(this.wrongData(log) & ~stepper.doubtful & ~PART.sp);
    return cpu.halted || (mayBe && stepper.tryOut(() => stepper.run() && this.pushed(log, 0) !== 0));
  }

  /** The log's one line for a call to CP/M is its RET. A fault may have written over that, so the run has a limit. */
  protected leaveSystem(): void {
    const { reference, cpu } = this;
    for (let n = 0; n < MOST_UNSHOWN && reference.inSystem(cpu.pc) && reference.isAlive; n++) this.ran = this.run();
    if (reference.cpm?.status === "exited") this.status = "ended";
  }

  /** Returns false if nothing that a log may leave out comes next. */
  private moveUnshown(log: LogState): boolean {
    const { reference, cpu, stepper, ran, notes, line } = this;
    const { cpm, timing } = reference;
    const [vector, isAtPort] = [this.vectorAt(log), this.isPort(cpu.pc)];
    if (cpm && (!reference.isAlive || (cpu.pc === 0 && reference.inSystem(0)))) {
      // What the log does once the program is over is its system's affair, but it must have got there.
      const returns = ran.loadedAt >= 0 && !reference.inProgram(this.addressOf(log));
      if (!reference.isAlive || reference.inSystem(this.addressOf(log)) || returns) this.status = "ended";
      return false;
    }
    // The first instruction of an interrupt's routine may have pushed too.
    const hasPushed = this.pushed(log, 0) === 2 || (this.showsExecuted && this.pushed(log, 0) === 4);
    if (ran.writer === Writer.interrupt && cpu.sp === this.owedAt && !(isAtPort && this.hidesPorts)) {
      [this.sharesSteps, this.owedAt] = [!isAtPort, -1];
      stepper.distrust(this.run(), PART.pc);
      cpu.halted = false;
    } else if (vector === 0 && !cpm && !hasPushed && timing.framesAt(cpu.cycles) >= WATCHDOG_FRAMES) {
      notes.add("Followed the watchdog's reset", line);
      reference.machine.apply({ reset: true, key: 0 });
      stepper.capture();
    } else if (vector !== undefined && (cpu.inte ? !isAtPort || this.pushed(log, 2) : vector && !cpm && hasPushed)) {
      // What passed for a PUSH or a call may have been the interrupt's own line.
      const ownPush = FLOWS[cpu.peek(vector)]!.store === "push" ? 2 : 0;
      if (this.showsExecuted && ran.storedAt === cpu.sp && this.pushed(log, -1) === ownPush) stepper.takeBack(ran);
      this.sharesSteps ||= !cpu.halted && cpu.sp !== this.owedAt;
      this.interrupt(vector);
    } else if (cpu.halted) return false;
    else if (reference.inSystem(cpu.pc) || (cpm && stepper.now[SLOT.op] === CALL_BDOS)) {
      const isInside = reference.inSystem(ran.at);
      const isBack = reference.inProgram(this.addressOf(log)) || (!this.showsExecuted && this.pushed(log, 0) === -2);
      if (this.shown & PART.pc && (isInside || cpu.pc === 5) && !isBack) return false;
      notes.add("The log leaves out some or all of each call to CP/M", line);
      if (isInside) this.leaveSystem();
      else this.run();
      if (isInside && this.showsExecuted) stepper.doubtful |= PART.sp;
    } else if (isAtPort && (vector !== undefined || this.isPort(this.addressOf(log) - 2))) this.passPort();
    else return false;
    return true;
  }

  /** Takes an interrupt whose routine's first instruction shares its line. Returns true if one has the line to itself. */
  private meetsInterrupt(log: LogState): boolean {
    const { cpu, shown } = this;
    const [pushed, vector] = [this.pushed(log, 2), this.vectorAt(log)];
    const isAsDue = this.pushed(log, 0) !== 2 || FLOWS[cpu.peek(cpu.pc)]!.writes & PART.sp;
    if (!(shown & PART.pc) || (isAsDue && !cpu.halted && this.leadsTo(log, cpu.pc))) return false;
    if (vector === undefined) {
      const entered = VECTORS.slice(0, shown & PART.sp ? undefined : 2).find((each) => this.leadsTo(log, each));
      if (entered !== undefined && (pushed === 2 || pushed === 4)) this.interrupt(entered);
      return false;
    }
    const changed = this.wrongData(log) & ~PART.sp & ~(this.isPort(cpu.pc) && this.hidesPorts ? PART.a : 0);
    if (cpu.halted || this.sharesSteps || pushed !== 2 || changed !== 0) return false;
    this.owedAt = cpu.sp;
    // The routine may read what the instruction has stored, if it did run.
    if (FLOWS[cpu.peek(cpu.pc)]!.store) this.stepper.distrust(this.stepper.tryOut(() => this.stepper.run()));
    return true;
  }

  isPort(address: number): boolean {
    return OPCODES[this.cpu.peek(address)]!.immediate === "port" && !this.reference.inSystem(address);
  }

  private passPort(): void {
    this.hidesPorts = true;
    this.notes.add("The log has no line for IN or OUT", this.line);
    this.run();
    this.stepper.doubtful |= PART.cycles;
  }

  /** Emulators count its cycles in many ways, or not at all; and the IN or OUT that comes next may have run before it. */
  private interrupt(vector: number): void {
    const { stepper, cpu } = this;
    const doubtful = PART.cycles | PART.op | (this.isPort(cpu.pc) && this.hidesPorts ? PART.a : 0);
    if (!cpu.inte) this.devices.seen.add("disabled", this.line);
    for (let at = cpu.pc; this.isPort(at); at += 2) this.devices.writes[cpu.peek(at + 1)] = 0;
    stepper.run(vector >> 3);
    stepper.doubtful |= doubtful;
    this.devices.interrupted(vector >> 3, this.line);
  }

  private vectorAt(log: LogState): number | undefined {
    return this.shown & PART.pc ? VECTORS.find((vector) => this.isAt(log, vector)) : undefined;
  }

  /** Whether the instruction at an address may go to where the log is. */
  private leadsTo(log: LogState, from: number, sp = this.cpu.sp): boolean {
    const { cpu } = this;
    const { code, flow, size, condition, operation } = OPCODES[cpu.peek(from)]!;
    if ((flow === "next" || condition) && this.isAt(log, from + size)) return true;
    const named = operation === "RST" ? code & 0x38 : cpu.peekWord(flow === "return" ? sp : from + 1);
    return flow !== "next" && this.isAt(log, flow === "computed" ? cpu.hl : named);
  }
}
