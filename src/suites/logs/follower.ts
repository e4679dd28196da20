/** Follows a log state by state under one reading. After a difference it takes the log's state, and goes on. */
import { OPCODES, opcodeName } from "../../cpu/opcodes.ts";
import { Blame, type LoggedStep } from "./blame.ts";
import { bytesOf, DATA_PARTS, FLAG_PARTS, FLOWS, type LogState, PART, SLOT } from "./fields.ts";
import { gapBefore, MOST_STEP_CYCLES } from "./gaps.ts";
import { LogNavigator, MOST_UNSHOWN } from "./navigator.ts";
import { operandOf, Writer } from "./stepper.ts";

export class Follower extends LogNavigator {
  readonly blame = new Blame(this.shown & ~this.reading.ignored.parts);
  /** States from the program's first on. */
  taken = -this.reading.prelude;
  agreed = 0;
  hasVaried = false;
  followsDamage = false;
  /** The log's cycles for the instruction of its latest state, and for `ran`. */
  ownCycles = 0;
  cyclesTaken = 0;
  /** The line of the state before the latest. */
  lineBefore = 0;
  /** The steps that may only be lines that are missing. */
  readonly gaps: LoggedStep[] = [];
  /** Where the log left our system. It is a fault only if it never comes back to the caller. */
  departure: (LoggedStep & { taken: number }) | undefined;
  /** Hears of a step that may be blamed, while the machine is still there. Without it, as in a trial, none is kept. */
  onSuspect: ((step: LoggedStep) => void) | undefined;

  private lastPc = -1;
  private lastCycles = 0;
  private repeated = false;

  /** Returns whether to go on. */
  take(log: LogState, line: number, followsDamage = false): boolean {
    const { layout, timing, ignored } = this.reading;
    const ownCycles = log[SLOT.cycles]! - (layout.cyclesEach ? 0 : this.lastCycles);
    this.cyclesTaken = timing.cyclesAhead ? this.ownCycles : ownCycles;
    this.lineBefore = this.line;
    this.line = line;
    this.followsDamage = followsDamage;
    if (++this.taken === 1) this.begin(log);
    else if (this.taken > 1) {
      this.hasVaried ||= log[SLOT.pc] !== this.lastPc || (this.wrongData(log) & ~ignored.parts) !== 0;
      if (this.status === "away") this.awaitReturn(log);
      else if (layout.stride > 1) this.leap(log);
      else if (log[SLOT.pc] !== this.lastPc || !this.repeats(log)) this.follow(log);
    }
    this.lastPc = log[SLOT.pc]!;
    this.lastCycles = log[SLOT.cycles]!;
    this.ownCycles = ownCycles;
    return this.status === "following" || this.status === "away";
  }

  /** Returns whether the log has reached the end of a CP/M program, or the instruction that exits. */
  finish(): boolean {
    const { reference, cpu, status } = this;
    if (this.reading.layout.stride === 1) this.devices.finish(this.line);
    if (!reference.cpm || status !== "following") return status === "ended";
    for (let n = 0; n < MOST_UNSHOWN && (!n || reference.inSystem(cpu.pc)); n++) reference.runUntil(cpu.cycles + 1);
    return /exited|halted/.test(reference.cpm.status);
  }

  private begin(log: LogState): void {
    const { reference, stepper, cpu, shown, showsExecuted } = this;
    const { timing, start } = this.reading;
    stepper.forget(start !== undefined);
    stepper.adopt(log, shown & FLAG_PARTS);
    if (!start && timing.after && !showsExecuted && !(reference.cpm && log[SLOT.pc] === cpu.pc)) this.ran = this.run();
    this.isPlaced = !start && !this.isAt(log, cpu.pc);
    if (this.isPlaced) stepper.adopt(log.with(SLOT.pc, this.addressOf(log)), PART.pc);
    const isLate = this.isPlaced || start !== undefined;
    // Interrupts may have been enabled before the log starts. One may come, then, though none is due.
    if (isLate && reference.game && !cpu.inte) [cpu.inte, this.devices.enabledAt] = [true, Infinity];
    if (!start && showsExecuted) this.ran = this.run();
    const wrong = isLate || !this.onSuspect ? 0 : this.wrongData(log) & ~stepper.doubtful;
    if (wrong) this.differ(log, wrong, false);
    this.startAfresh(log, DATA_PARTS);
    if (isLate) stepper.doubtful |= PART.cycles;
  }

  /** Takes these parts from the log, and trusts no others. */
  private startAfresh(log: LogState, parts: number): void {
    this.stepper.adopt(log, this.shown & parts);
    this.stepper.doubtful |= DATA_PARTS;
    this.settle();
  }

  private follow(log: LogState): void {
    const { stepper, blame, showsExecuted } = this;
    if (showsExecuted) {
      if (!this.approach(log)) this.differ(log, PART.pc, true);
      if (this.status !== "following" || this.gaps.at(-1)?.line === this.line || this.isInterruptsLine(log)) return;
      stepper.doubtful &= ~PART.pc;
    }
    this.advance(log);
    const arrives = showsExecuted || this.approach(log);
    if (showsExecuted && this.pushed(log, 0) === -2) this.leaveSystem();
    if (this.isPlaced && this.onSuspect && stepper.isVacant(this.ran.at)) this.status = "astray";
    if (this.status !== "following") return;
    const wrong = this.wrongData(log) | this.wrongCycles() | (arrives ? this.wrongCode(log) : PART.pc);
    if (wrong !== 0) this.differ(log, wrong, false);
    else {
      this.agreed++;
      if (blame.countStep(this.ran) && this.onSuspect) blame.rightSteps.push(this.stepTo(stepper.now, 0));
    }
    this.settle();
  }

  /** What the log shows is now ours, and PC even if it shows none. PC printed after its instruction lags a line. */
  private settle(): void {
    const { stepper, shown } = this;
    const settled = this.showsExecuted ? shown & ~PART.pc : shown | PART.pc;
    const ignored = this.reading.ignored.parts & (~shown | stepper.overruled);
    stepper.doubtful = ((stepper.doubtful & ~settled) | ignored) & ~(PART.cycles | PART.op);
    this.portRead = -1;
    this.repeated = false;
  }

  /** Some emulators print a state twice, and some at each idle turn of HLT. */
  private repeats(log: LogState): boolean {
    const { cpu, shown, reading, stepper } = this;
    if (this.wrongData(log) !== 0) return false;
    const isStill = shown & PART.cycles && !reading.layout.cyclesEach && log[SLOT.cycles] === this.lastCycles;
    const loops = cpu.pc === (this.showsExecuted ? this.lastPc : operandOf(stepper.now[SLOT.op]!));
    // An operand that is run as an opcode ends where its instruction does.
    const mayBeOperand = reading.timing.pc === "past" && (shown & PART.cycles || this.wrongCode(log));
    this.repeated = cpu.halted || (!this.repeated && !!(isStill || (shown & PART.pc && !loops && !mayBeOperand)));
    return this.repeated;
  }

  /** A BDOS of the log's own leaves the registers as it pleases. */
  private awaitReturn(log: LogState): void {
    const { stepper, showsExecuted } = this;
    const isBack = this.isAt(log, this.cpu.pc);
    if (!isBack || !showsExecuted) stepper.adopt(log, this.shown & DATA_PARTS & ~PART.sp);
    if (!isBack && !this.reference.inProgram(this.addressOf(log))) return;
    this.status = "following";
    if (isBack) this.notes.add("Skipped the log's own BDOS, and took the registers that it left", this.line);
    else if (this.addressOf(log) - 6 === this.taken - this.departure!.taken) this.status = "slid";
    else if (this.meetsGap(log, this.addressOf(log), showsExecuted)) return;
    else this.blame.wrongSteps.push(this.departure!);
    this.startAfresh(log.with(SLOT.pc, this.addressOf(log)), isBack ? 0 : PART.pc | (showsExecuted ? 0 : PART.sp));
    if (!showsExecuted) return;
    stepper.doubtful |= PART.cycles | (DATA_PARTS & ~(isBack ? PART.sp : 0));
    this.follow(log);
  }

  /** Between the lines of a log that shows only some instructions, the machine runs as it would by itself. */
  private leap(log: LogState): void {
    Array.from(this.reference.skip(this.reading.layout.stride - 1));
    const executed = this.cpu.pc;
    Array.from(this.reference.skip(1));
    if (this.matches(log, executed, 0)) this.agreed++;
    else this.status = "lost";
  }

  /** `isLate`: it is the last instruction's jump, which this line is the first to show. */
  private differ(log: LogState, wrong: number, isLate: boolean): void {
    const { reference, stepper, cpu, ran, blame, line } = this;
    const { timing, ignored, layout, start } = this.reading;
    const got = log.slice();
    got[SLOT.pc] = wrong & PART.pc ? this.addressOf(log) : cpu.pc;
    got[SLOT.cycles] = ran.before[SLOT.cycles]! + this.cyclesTaken;
    const [isInside, hasReturned] = [reference.inSystem(ran.at), ran.loadedAt >= 0 && this.pushed(log, 2) === 0];
    const departs = isInside ? reference.inSystem(got[SLOT.pc]!) || !hasReturned : cpu.pc === 5;
    if (wrong & PART.pc && departs && !reference.inProgram(got[SLOT.pc]!)) {
      this.departure = { ...this.stepTo(got, PART.pc, isLate), taken: this.taken };
      this.onSuspect?.(this.departure);
      this.status = "away";
      this.leaveSystem();
      this.awaitReturn(log);
      return;
    }

    this.noteExcuses(log, wrong);
    // If it ran another instruction, that explains the rest.
    const unexcused = (timing.opcodeRan && wrong & PART.op ? PART.op : wrong) & ~stepper.doubtful;
    const tested = OPCODES[ran.opcode]!.condition ? FLOWS[ran.opcode]!.reads & stepper.overruled : 0;
    const blamed = ignored.opcodes[ran.opcode] ? 0 : unexcused & ~ignored.parts;
    const known = tested ? -1 : (FLAG_PARTS & FLOWS[ran.opcode]!.writes) | blame.wrongParts[ran.opcode]!;
    const isNews = this.followsDamage || (blamed | (wrong & PART.pc)) & ~known;
    const loadsOldData = start && !blame.cost && ran.writer === Writer.unknown && reference.inProgram(ran.loadedAt);
    if (blamed ? stepper.isVacant(ran.at) : loadsOldData && wrong & DATA_PARTS & ~ignored.parts) this.status = "astray";
    if (blamed && (this.status === "astray" || (isNews && this.meetsGap(log, got[SLOT.pc]!, isLate)))) return;
    if (blamed & PART.pc && tested) blame.unheeded.set(ran.at, tested);
    if (blamed & PART.op) blame.otherCode.add(timing.opcodeRan ? ran.at : cpu.pc, line);
    const isWanted = blame.countWrong(ran, unexcused, blamed & ~PART.op);
    if (isWanted && this.onSuspect) {
      const step = this.stepTo(got, blamed & ~PART.op, isLate);
      this.onSuspect(step);
      blame.wrongSteps.push(step);
    }
    if (blamed === 0 && !isLate) this.agreed++;

    if (unexcused & ~PART.cycles) stepper.distrust(ran, unexcused);
    const code = wrong & PART.op && !timing.opcodeRan ? bytesOf(log).slice(-layout.codeBytes) : [];
    for (const [at, byte] of code.entries()) reference.machine.poke(cpu.pc + at, byte);
    stepper.overruled |= wrong & FLAG_PARTS;
    stepper.adopt(got, wrong);
    if (wrong & PART.pc) cpu.halted = false;
    if (isLate && unexcused) stepper.doubtful &= ~this.shown;
  }

  /** A trial of a reading looks for none, since a gap costs every reading alike. */
  private meetsGap(log: LogState, address: number, isLate: boolean): boolean {
    const gap = this.onSuspect && (this.followsDamage ? "certain" : gapBefore(this, log, address, isLate));
    if (!gap) return false;
    this.gaps.push(this.stepTo(log, 0));
    if (gap === "certain") this.status = "lost";
    this.stepper.forget(true);
    this.startAfresh(log, DATA_PARTS);
    return true;
  }

  /** Whether our state is the log's, after the instruction at `executed`. */
  matches(log: LogState, executed: number, excused: number): boolean {
    const wrong = this.wrongData(log, this.stepper.capture()) & ~(excused | this.reading.ignored.parts);
    return wrong === 0 && this.isAt(log, this.showsExecuted ? executed : this.cpu.pc);
  }

  /** What a device may have caused is not the instruction's fault. */
  private noteExcuses(log: LogState, wrong: number): void {
    const { stepper, devices, blame, ran, portRead, line } = this;
    if (devices.recent[0]?.line === line && (wrong & ~(stepper.doubtful | blame.wrongParts[ran.opcode]!)) === PART.sp) {
      const rival = FLOWS[ran.opcode]!.writes & PART.sp ? `, unless ${opcodeName(ran.opcode)} is at fault` : "";
      devices.seen.add("push", line, rival);
      stepper.forget(true);
    } else if (wrong & PART.a && portRead >= 0) {
      if (ran.writer !== Writer.unknown && devices.blames(portRead, line, this.cpu.a, log[SLOT.a]!)) return;
      this.notes.add(`Port ${portRead} gave the log other bytes than ours, and we took them`, line);
    } else if (wrong & stepper.doubtful & (DATA_PARTS | PART.pc) && !this.reference.inSystem(ran.at))
      this.notes.add("Took the log's result where it rested on something unknown, faulty or ignored", line);
  }

  stepTo(got: LogState, wrong: number, isLate = false): LoggedStep {
    return { ...this.ran, expected: this.stepper.now, got, wrong, line: this.line, isLate };
  }

  private wrongCycles(): number {
    const { cyclesTaken: taken, cpu } = this;
    if (!(this.shown & PART.cycles) || taken === cpu.cycles - this.ran.before[SLOT.cycles]!) return 0;
    // A rising count may be set back. At a call to CP/M, a printed digit may run into it.
    const leap = this.reference.inSystem(cpu.pc) ? Math.abs(taken) : -taken;
    return leap > MOST_STEP_CYCLES || (taken < 0 && this.ownCycles > 0) || cpu.halted ? 0 : PART.cycles;
  }

  /** Another system has other code, and an interrupt's line may show its RST. */
  private wrongCode(log: LogState): number {
    if (!(this.shown & PART.op)) return 0;
    const { cpu, reading } = this;
    const ours = reading.timing.opcodeRan ? this.ran.before : this.stepper.now;
    const theirs = log[SLOT.op]! << (24 - 8 * reading.layout.codeBytes);
    const change = ours[SLOT.op]! ^ theirs;
    if (change >> (24 - 8 * Math.min(reading.layout.codeBytes, OPCODES[ours[SLOT.op]! >> 16]!.size)) === 0) return 0;
    const isRestart = cpu.inte && OPCODES[(theirs >> 16) & 0xff]!.operation === "RST";
    return isRestart || cpu.halted || this.reference.inSystem(ours[SLOT.pc]!) ? 0 : PART.op;
  }
}
