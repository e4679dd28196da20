/** Whether a state of the log is ours, given what the log shows and when it prints it. */
import { OPCODES } from "../../cpu/opcodes.ts";
import type { Register } from "../../cpu/registers.ts";
import { type Field, FLAGS, type Ignorable, maskOf, REGISTER_FIELDS, Slot, type State } from "./fields.ts";
import type { Layout } from "./layout.ts";
import type { Stepper } from "./stepper.ts";

/**
 * What the log's PC is, beside its registers: the instruction that they are about to meet; the one that has just made
 * them; or the first of these, plus the instruction's length or plus one.
 */
export const PC_MODES = ["next", "executed", "past", "fetched"] as const;

export interface Timing {
  readonly pc: (typeof PC_MODES)[number];
  /** Whether states are printed after their instruction. */
  readonly after: boolean;
  /** Whether the opcode shown is of the instruction just run. */
  readonly opcodeRan: boolean;
}

const SIZES = Uint8Array.from(OPCODES, ({ size }) => size);
/** A cycle count that falls this far has been set back, as many are in each frame. */
const SETBACK_CYCLES = 10_000;

export class Matcher {
  readonly timing: Timing;
  readonly fields: readonly Field[];
  readonly flags: number;
  readonly hasPc: boolean;
  /** The instruction that the log's state is taken to follow. */
  ranAt = 0;
  ranCode = 0;
  /** The log's cycles at the last state that agreed. */
  cyclesBefore = 0;

  private readonly stepper: Stepper;
  private readonly registers: Int32Array;
  private readonly showsNext: boolean;
  private readonly codeBytes: number;
  private readonly hasCycles: boolean;
  private readonly cyclesEach: boolean;

  constructor(stepper: Stepper, { columns, cyclesEach }: Layout, timing: Timing, ignored: readonly Ignorable[]) {
    const shown = columns.flatMap(({ field }): Field[] => (field === "af" ? ["a", "f"] : [field]));
    const isIgnored = (field: Field) =>
      ignored.some((name) => (name === "opcode" ? field.startsWith("op") : overlap(name, field)));
    const ignoredFlags = maskOf(FLAGS.filter((flag) => ignored.includes(flag) || ignored.includes("flags")));
    this.stepper = stepper;
    this.timing = timing;
    this.flags = columns.reduce((mask, { flags }) => mask | flags, 0) & ~ignoredFlags;
    this.fields = (Object.keys(Slot) as Field[]).filter(
      (field) => shown.includes(field) && (field === "f" ? this.flags !== 0 : !isIgnored(field)),
    );
    const has = (field: Field) => this.fields.includes(field);
    this.registers = Int32Array.from(REGISTER_FIELDS.filter(has), (field) => Slot[field]);
    this.hasPc = has("pc");
    this.showsNext = timing.pc === "next" && !timing.opcodeRan;
    this.codeBytes = has("op") ? (has("op2") ? (has("op3") ? 3 : 2) : 1) : 0;
    this.hasCycles = has("cycles");
    this.cyclesEach = cyclesEach;
  }

  /** Compares with the stepper's last capture. */
  matches(log: State, timed: boolean): boolean {
    const { now, nextCode } = this.stepper;
    // Most logs show the next instruction, and the first half of each test is then enough.
    return (
      this.registersMatch(log) &&
      ((this.showsNext && log[Slot.pc] === now[Slot.pc]) || this.pcMatches(log)) &&
      ((this.showsNext && logCode(log) === nextCode) || this.codeMatches(log)) &&
      (!timed || this.cyclesMatch(log))
    );
  }

  registersMatch(log: State): boolean {
    const { registers } = this;
    const { now } = this.stepper;
    for (let index = 0; index < registers.length; index++) {
      if (log[registers[index]!] !== now[registers[index]!]) return false;
    }
    return ((log[Slot.f]! ^ now[Slot.f]!) & this.flags) === 0;
  }

  pcMatches(log: State): boolean {
    const pc = log[Slot.pc]!;
    if (!this.hasPc || pc === this.expectedPc()) return true;
    if (this.timing.pc === "next" || this.timing.pc === "executed") return false;
    // An interrupt's RST is not fetched, and another system's instructions have other lengths.
    const { cpu } = this.stepper;
    return (cpu.inte && pc === cpu.pc) || (this.stepper.inSystem(cpu.pc) && pc > cpu.pc && pc <= cpu.pc + 3);
  }

  expectedPc(): number {
    const { cpu } = this.stepper;
    const mode = this.timing.pc;
    if (mode === "next") return cpu.pc;
    return mode === "executed" ? this.ranAt : (cpu.pc + (mode === "past" ? SIZES[cpu.peek(cpu.pc)]! : 1)) & 0xffff;
  }

  /** As many bytes of the instruction as the log shows: its own, and ours. Another system has other code. */
  code(log: State): { address: number; bytes: number; got: number; expected: number } | undefined {
    if (this.codeMatches(log)) return undefined;
    const ours = this.ourCode();
    const bytes = Math.min(this.codeBytes, SIZES[ours & 0xff]!);
    return { address: this.codeAddress(), bytes, got: logCode(log), expected: ours };
  }

  cyclesMatch(log: State): boolean {
    if (!this.hasCycles) return true;
    const taken = this.cyclesTaken(log);
    return taken === this.stepper.now[Slot.cycles]! - this.stepper.marked[Slot.cycles]! || taken < -SETBACK_CYCLES;
  }

  cyclesTaken(log: State): number {
    return log[Slot.cycles]! - (this.cyclesEach ? 0 : this.cyclesBefore);
  }

  /** Gives our CPU the log's values for these fields, where it has them. */
  adopt(log: State, fields: readonly Field[]): void {
    const { cpu } = this.stepper;
    for (const field of fields.filter((field) => this.fields.includes(field))) {
      if (field === "f") cpu.f = (cpu.f & ~this.flags) | (log[Slot.f]! & this.flags);
      else cpu[field as Register] = log[Slot[field]]!;
    }
  }

  private codeMatches(log: State): boolean {
    if (this.codeBytes === 0) return true;
    const ours = this.ourCode();
    const mask = (1 << (8 * Math.min(this.codeBytes, SIZES[ours & 0xff]!))) - 1;
    return ((ours ^ logCode(log)) & mask) === 0 || this.stepper.inSystem(this.codeAddress());
  }

  private codeAddress(): number {
    return this.timing.opcodeRan ? this.ranAt : this.stepper.cpu.pc;
  }

  private ourCode(): number {
    return this.timing.opcodeRan ? this.ranCode : this.stepper.nextCode;
  }
}

const logCode = (log: State) => log[Slot.op]! | (log[Slot.op2]! << 8) | (log[Slot.op3]! << 16);

/** A pair and its halves are ignored together. */
function overlap(name: string, field: string): boolean {
  const holds = (pair: string, half: string) => /^(bc|de|hl)$/.test(pair) && half.length === 1 && pair.includes(half);
  return name === field || holds(name, field) || holds(field, name);
}
