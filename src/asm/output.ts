import { hex } from "../base/format.ts";
import type { Segment } from "../base/intel-hex.ts";

/** The first and last address of a stretch of memory. */
export type AddressRange = readonly [first: number, last: number];

export const MEMORY_SIZE = 0x10000;

export const describeRanges = (ranges: readonly AddressRange[]): string =>
  ranges.map((range) => range.map((address) => `0x${hex(address, 4)}`).join("-")).join(" and ");

/** The 64 KB that a program is assembled into, and which of it has been written. */
export class Output {
  private readonly memory = new Uint8Array(MEMORY_SIZE);
  private readonly written = new Uint8Array(MEMORY_SIZE);

  /** Returns whether it overwrote anything. */
  write(address: number, bytes: ArrayLike<number>): boolean {
    let overwrote = 0;
    for (let index = 0; index < bytes.length; index++) {
      overwrote |= this.written[address + index]!;
      this.written[address + index] = 1;
      this.memory[address + index] = bytes[index]!;
    }
    return overwrote === 1;
  }

  segments(): Segment[] {
    const segments: Segment[] = [];
    for (let address = this.written.indexOf(1); address >= 0; ) {
      const gap = this.written.indexOf(0, address);
      const end = gap < 0 ? MEMORY_SIZE : gap;
      segments.push({ address, bytes: this.memory.slice(address, end) });
      address = this.written.indexOf(1, end);
    }
    return segments;
  }
}
