import { restartAddress } from "../cpu/disassembly.ts";
import { OPCODES } from "../cpu/opcodes.ts";
import type { Cpu } from "../engine/cpu.ts";
import type { Call } from "./call-stack.ts";

const MOST_WORDS = 256;
const LXI_SP = 0x31;

/** Reads calls off the stack, where they were made too long ago to follow. It guesses at words that it has not learnt. */
export class StackReader {
  private readonly cpu: Cpu;
  /** The call, if any, that left a word in a slot. */
  private readonly learnt = new Map<number, Call | undefined>();

  constructor(cpu: Cpu) {
    this.cpu = cpu;
  }

  /** From `sp` up to the nearest address that the program loads into SP, where the stack probably starts. */
  get slots(): number[] {
    const { sp, memory } = this.cpu;
    let top = sp === 0 ? 0 : Math.min(sp + 2 * MOST_WORDS, 0xffff);
    for (let at = memory.indexOf(LXI_SP); at >= 0; at = memory.indexOf(LXI_SP, at + 1)) {
      if (this.cpu.peekWord(at + 1) >= sp) top = Math.min(top, this.cpu.peekWord(at + 1));
    }
    return Array.from({ length: Math.ceil((top - sp) / 2) }, (_, depth) => sp + 2 * depth);
  }

  /** The outermost first. */
  get calls(): Call[] {
    const callAt = (slot: number) => (this.knows(slot) ? this.learnt.get(this.key(slot)) : this.guess(slot));
    return this.slots.reverse().flatMap((slot) => callAt(slot) ?? []);
  }

  knows(slot: number): boolean {
    return this.learnt.has(this.key(slot));
  }

  learn(slot: number, call: Call | undefined): void {
    this.learnt.set(this.key(slot), call && { ...call, instruction: undefined });
  }

  /** A word that points just past a call is taken for its return address. */
  private guess(slot: number): Call | undefined {
    for (const size of [3, 1]) {
      const from = this.cpu.peekWord(slot) - size;
      const opcode = OPCODES[this.cpu.peek(from)]!;
      // FF is far more often a fill or a mask than an RST 7.
      if (from < 0 || opcode.flow !== "call" || opcode.size !== size || !opcode.documented || opcode.code === 0xff)
        continue;
      const routine = size === 3 ? this.cpu.peekWord(from + 1) : restartAddress(opcode);
      return { routine, from, interrupt: false, slot, guessed: true };
    }
    return undefined;
  }

  private key(slot: number): number {
    return slot * 0x10000 + this.cpu.peekWord(slot);
  }
}
