import type { Cpu } from "../engine/cpu.ts";
import { RAM, RAM_END } from "./memory-map.ts";

/** Puts the ROM in its sockets, and keeps the user's changes apart from it, so that a snapshot holds only those. */
export class PatchedRom {
  private readonly cpu: Cpu;
  private readonly original: Uint8Array;
  private current: readonly number[] = [];

  constructor(cpu: Cpu, rom: Uint8Array) {
    this.cpu = cpu;
    this.original = Uint8Array.from(rom).fill(0, RAM, RAM_END);
    cpu.write(0, this.original);
  }

  /** Addresses and bytes by turns, in order of address. The list is replaced, never changed. */
  get patches(): readonly number[] {
    return this.current;
  }
  set patches(patches: readonly number[]) {
    if (patches === this.current) return;
    const wanted = pairsOf(patches);
    for (const home of pairsOf(this.current).keys()) {
      if (!wanted.has(home)) this.cpu.write(home, [this.original[home] ?? 0]);
    }
    for (const [home, byte] of wanted) this.cpu.write(home, [byte]);
    this.current = patches;
  }

  poke(home: number, byte: number): void {
    const wanted = pairsOf(this.current).set(home, byte);
    if (byte === (this.original[home] ?? 0)) wanted.delete(home);
    this.patches = [...wanted].sort(([left], [right]) => left - right).flat();
  }
}

function pairsOf(patches: readonly number[]): Map<number, number> {
  const pairs = new Map<number, number>();
  for (let index = 0; index + 1 < patches.length; index += 2) pairs.set(patches[index]! & 0xffff, patches[index + 1]!);
  return pairs;
}
