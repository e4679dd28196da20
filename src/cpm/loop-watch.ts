import type { CpmMachine } from "./machine.ts";

/** Runs this long cost the engine nothing extra, and take a fraction of a millisecond. */
export const SLICE_CYCLES = 1_000_000;

/**
 * Proves that a program is going round for ever: it has printed nothing, and its whole state is one seen before.
 * This is Brent's method, which compares each state with one kept at doubling intervals. It needs slices of equal length.
 */
export class LoopWatch {
  private readonly machine: CpmMachine;
  private registers: number[] = [];
  private memory: Uint8Array | undefined;
  private printed = 0;
  private slices = 0;

  constructor(machine: CpmMachine) {
    this.machine = machine;
  }

  /** Call this after anything from outside has changed the machine. */
  forget(): void {
    this.slices = 0;
    this.memory = undefined;
  }

  /** Call this after each slice. */
  repeats(): boolean {
    const { cpu, printed } = this.machine;
    if (printed !== this.printed) this.forget();
    this.printed = printed;

    const registers = [cpu.pc, cpu.sp, cpu.hl, cpu.de, cpu.bc, cpu.a, cpu.f];
    const alike = registers.every((value, index) => value === this.registers[index]);
    if (alike && this.memory?.every((byte, address) => byte === cpu.memory[address])) return true;
    this.slices++;
    if (this.slices > 1 && Number.isInteger(Math.log2(this.slices))) {
      this.registers = registers;
      this.memory = cpu.memory.slice();
    }
    return false;
  }
}
