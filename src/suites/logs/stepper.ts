/** Our CPU, one instruction at a time, with a cheap way back. It takes only the interrupts that it is given. */
import { CpmMachine } from "../../cpm/machine.ts";
import { PROGRAM_START } from "../../cpm/systems.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import type { CpuState } from "../../cpu/registers.ts";
import type { Cpu } from "../../engine/cpu.ts";
import type { Snapshot } from "../../machine/machine.ts";
import { newState, Slot, type State } from "./fields.ts";
import type { LoggedMachine } from "./program.ts";

/** Where the full system's BDOS and BIOS begin. */
const SYSTEM_START = 0xfe00;

const Store = { none: 0, hl: 1, bc: 2, de: 3, operand: 4, push: 5, stack: 6, port: 7 } as const;
const STORES = Uint8Array.from(OPCODES, ({ operation, operands: [first] }) => {
  if (/^(MOV|MVI|INR|DCR)$/.test(operation)) return first === "M" ? Store.hl : Store.none;
  if (operation === "STAX") return first === "B" ? Store.bc : Store.de;
  if (/^(STA|SHLD)$/.test(operation)) return Store.operand;
  if (/^(PUSH|CALL|Ccc|RST)$/.test(operation)) return Store.push;
  return operation === "XTHL" ? Store.stack : operation === "OUT" ? Store.port : Store.none;
});

/** The three bytes at an address, the first lowest. */
export function codeAt(cpu: Cpu, address: number): number {
  const home = cpu.home(address);
  if (cpu.home(address + 2) !== home + 2)
    return cpu.peek(address) | (cpu.peek(address + 1) << 8) | (cpu.peek(address + 2) << 16);
  const { memory } = cpu;
  return memory[home]! | (memory[home + 1]! << 8) | (memory[home + 2]! << 16);
}

export class Stepper {
  readonly machine: LoggedMachine;
  readonly cpu: Cpu;
  readonly cpm: CpmMachine | undefined;
  /** The registers and cycles at the last `capture`, at the mark, and at the mark before. */
  now = newState();
  marked = newState();
  earlier = newState();

  /** The bytes at PC, at the last `capture`. */
  nextCode = 0;

  private inte = false;
  private halted = false;
  private instructions = 0;
  /** Addresses written since the mark, each with its old byte. */
  private readonly journal = new Int32Array(64);
  private journalled = 0;
  private readonly latches: Int32Array;
  private latchesKept = false;
  private beforeSystem: Snapshot | undefined;

  constructor(machine: LoggedMachine) {
    this.machine = machine;
    this.cpu = machine.cpu;
    this.cpm = machine instanceof CpmMachine ? machine : undefined;
    this.latches = this.cpu.latches.slice();
  }

  inSystem(address: number): boolean {
    return this.cpm !== undefined && (address < PROGRAM_START || address >= SYSTEM_START);
  }

  capture(): State {
    const { cpu, now } = this;
    const { bc, de, hl } = cpu;
    now[Slot.pc] = cpu.pc;
    now[Slot.sp] = cpu.sp;
    now[Slot.a] = cpu.a;
    now[Slot.f] = cpu.f;
    now[Slot.bc] = bc;
    now[Slot.b] = bc >> 8;
    now[Slot.c] = bc & 0xff;
    now[Slot.de] = de;
    now[Slot.d] = de >> 8;
    now[Slot.e] = de & 0xff;
    now[Slot.hl] = hl;
    now[Slot.h] = hl >> 8;
    now[Slot.l] = hl & 0xff;
    now[Slot.cycles] = cpu.cycles;
    this.nextCode = codeAt(cpu, cpu.pc);
    return now;
  }

  /** Makes the state just captured the one that `undo` returns to. */
  mark(): void {
    const { cpu, earlier } = this;
    this.earlier = this.marked;
    this.marked = this.now;
    this.now = earlier;
    this.inte = cpu.inte;
    this.halted = cpu.halted;
    this.instructions = cpu.instructions;
    this.journalled = 0;
    this.latchesKept = false;
    this.beforeSystem = undefined;
  }

  /** Runs the instruction whose bytes are `code`. */
  step(code: number): void {
    const { cpu } = this;
    const store = STORES[code & 0xff];
    if (store === Store.port) this.keepDevices();
    else if (store === Store.push) this.keep(cpu.sp - 2);
    else if (store === Store.stack) this.keep(cpu.sp);
    else if (store === Store.operand) this.keep(code >> 8);
    else if (store !== Store.none) this.keep(store === Store.hl ? cpu.hl : store === Store.bc ? cpu.bc : cpu.de);
    cpu.runUntil(cpu.cycles + 1);
  }

  /** Takes an interrupt at once, even straight after EI. */
  interrupt(number: number): void {
    const { cpu } = this;
    this.keep(cpu.sp - 2);
    cpu.state = { ...cpu.state, inte: true, afterEi: false, request: number };
    cpu.step();
  }

  undo(): void {
    const { cpu, journal, marked, inte, halted, instructions } = this;
    if (this.beforeSystem) this.machine.restore(this.beforeSystem);
    if (this.latchesKept) cpu.latches.set(this.latches);
    for (; this.journalled > 0; this.journalled -= 2) {
      cpu.write(journal[this.journalled - 2]!, [journal[this.journalled - 1]!]);
    }
    this.beforeSystem = undefined;
    const cycles = marked[Slot.cycles]!;
    const { [Slot.a]: a, [Slot.f]: f, [Slot.b]: b, [Slot.c]: c, [Slot.d]: d, [Slot.e]: e } = marked;
    const { [Slot.h]: h, [Slot.l]: l, [Slot.sp]: sp, [Slot.pc]: pc } = marked;
    cpu.state = {
      a,
      f,
      b,
      c,
      d,
      e,
      h,
      l,
      sp,
      pc,
      inte,
      afterEi: false,
      halted,
      request: null,
      cycles,
      instructions,
    } as CpuState;
  }

  private keep(address: number): void {
    const { cpu, journal } = this;
    for (let offset = 0; offset < 2; offset++) {
      journal[this.journalled++] = cpu.home(address + offset);
      journal[this.journalled++] = cpu.peek(address + offset);
    }
  }

  private keepDevices(): void {
    if (!this.latchesKept) this.latches.set(this.cpu.latches);
    this.latchesKept = true;
    if (this.inSystem(this.cpu.pc)) this.beforeSystem ??= this.machine.snapshot();
  }
}
