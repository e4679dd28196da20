/** A line for each instruction, in the layout of superzazu/8080. */
import { hex, printable } from "../../base/format.ts";
import { describeStop } from "../../cpm/session.ts";
import type { Cpu, Engine } from "../../engine/cpu.ts";
import { Reference, type ReferenceProgram } from "../reference.ts";
import { DEFAULT_MAX_CYCLES } from "../report.ts";

export interface TraceOptions {
  readonly engine?: Engine;
  /** How many instructions run before the first line. */
  readonly from?: number;
  /** After those, the trace waits until the program reaches this address. */
  readonly at?: number;
  readonly limit?: number;
  /** A line at one of these addresses ends with its name. */
  readonly labels?: ReadonlyMap<number, string>;
}

/** Whole lines, which the next chunk overwrites, and how many there have been. On the way to the start there are none. */
type TraceChunk = { readonly bytes: Uint8Array; readonly lines: number };
/** With why there are no more, unless the limit was reached or the program exited after some. */
type TraceEnd = { readonly lines: number; readonly reason?: string };

const [CHUNK_BYTES, LONGEST_LABEL] = [2 ** 18, 64];
const LONGEST_LINE = 128 + 3 * LONGEST_LABEL;

const encoder = new TextEncoder();
const ascii = (text: string) => new DataView(encoder.encode(text).buffer);
const HEAD = ascii("PC: ????, AF: ????, BC: ????, DE: ????, HL: ????, SP: ????, CYC: ???");
const TAIL = ascii("\t(?? ?? ?? ??)\n?");
const [CYCLES_AT, TAIL_BYTES] = [65, 15];
const DIGIT_PAIRS = Uint16Array.from({ length: 256 }, (_, byte) => ascii(hex(byte, 2)).getUint16(0));

export function* trace(program: ReferenceProgram, options: TraceOptions = {}): Generator<TraceChunk, TraceEnd> {
  const { engine, from = 0, at, limit = Number.POSITIVE_INFINITY } = options;
  const reference = new Reference(program, engine);
  const { cpu } = reference;
  // A save has no future of its own, so it runs on like a game with no replay.
  const { end = 0 } = reference.game?.replay ?? {};
  const last = end > cpu.cycles ? end : Number.POSITIVE_INFINITY;
  const chunk = new Uint8Array(CHUNK_BYTES);
  const view = new DataView(chunk.buffer);

  const nothing = { bytes: chunk.subarray(0, 0), lines: 0 };
  for (const _ of reference.skip(from)) yield nothing;
  if (at !== undefined) {
    for (const _ of reference.reach(at, cpu.cycles + DEFAULT_MAX_CYCLES)) yield nothing;
    if (cpu.pc !== at) return { lines: 0, reason: `The program did not reach ${hex(at, 4)}H.` };
  }

  let lines = 0;
  const goesOn = () => lines < limit && cpu.cycles < last && reference.isAlive;
  const fill = () => {
    let size = 0;
    for (; size < CHUNK_BYTES - LONGEST_LINE && goesOn(); lines++) {
      if (cpu.halted && !cpu.interrupting) reference.runUntil(reference.nextInterrupt);
      size = writeLine(view, size, cpu);
      const label = options.labels?.get(cpu.pc);
      const ending = label && `\t; ${printable(label.slice(0, LONGEST_LABEL))}\n`;
      if (ending) size += encoder.encodeInto(ending, chunk.subarray(size - 1)).written - 1;
      reference.runUntil(cpu.cycles + 1);
    }
    return size;
  };
  while (goesOn()) yield { bytes: chunk.subarray(0, fill()), lines };
  return { lines, reason: lines < limit ? whyOver(reference, lines) : undefined };
}

function whyOver({ cpu, cpm, isAlive }: Reference, lines: number): string | undefined {
  if (!isAlive && cpu.halted) return describeStop("halted", cpu.pc);
  if (cpm?.status === "waiting") return "The program waits for a key, so the trace ends here.";
  return lines === 0 ? "The program ended before the start of the trace." : undefined;
}

function writeLine(view: DataView, start: number, cpu: Cpu): number {
  const { pc, a, f, bc, de, hl, sp, cycles } = cpu;
  const words = [pc, (a << 8) | f, bc, de, hl, sp];
  for (let at = 0; at < CYCLES_AT; at += 4) view.setInt32(start + at, HEAD.getInt32(at, true), true);
  for (let at = 0; at < words.length; at++)
    view.setInt32(start + 4 + at * 10, (DIGIT_PAIRS[words[at]! >> 8]! << 16) | DIGIT_PAIRS[words[at]! & 0xff]!);
  let tail = start + CYCLES_AT + 1;
  for (let power = 10; power <= cycles; power *= 10) tail++;
  for (let at = tail - 1, rest = cycles, tens = 0; at >= start + CYCLES_AT; at--, rest = tens) {
    // Division is faster in 32 bits.
    tens = rest < 2 ** 31 ? ((rest | 0) / 10) | 0 : Math.floor(rest / 10);
    view.setUint8(at, 0x30 + rest - tens * 10);
  }
  for (let at = 0; at < TAIL_BYTES; at += 4) view.setInt32(tail + at, TAIL.getInt32(at, true), true);
  for (let byte = 0; byte < 4; byte++) view.setUint16(tail + 2 + byte * 3, DIGIT_PAIRS[cpu.peek(pc + byte)]!);
  return tail + TAIL_BYTES;
}
