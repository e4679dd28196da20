/** A line for each instruction, in the layout of superzazu/8080. */
import { hex } from "../../base/format.ts";
import type { CpmMachine } from "../../cpm/machine.ts";
import { describeStop } from "../../cpm/session.ts";
import type { Cpu, Engine } from "../../engine/cpu.ts";
import { isAlive, type LoggedMachine, type LoggedProgram, nextInterrupt, switchOn } from "./program.ts";

export interface TraceOptions {
  readonly engine?: Engine;
  /** How many instructions run before the first line. */
  readonly from?: number;
  /** After those, the trace waits until the program reaches this address. */
  readonly at?: number;
  /** The most lines. */
  readonly limit?: number;
}

interface TraceChunk {
  /** Whole lines, which the next chunk overwrites. On the way to the start there are none. */
  readonly bytes: Uint8Array;
  /** How many lines there have been, these included. */
  readonly lines: number;
}

interface TraceEnd {
  readonly lines: number;
  /** Why there are no more, unless the limit was reached or the program exited after some. */
  readonly reason?: string;
}

const CHUNK_BYTES = 2 ** 18;
const LONGEST_LINE = 128;
const SEEK_CYCLES = 2 ** 24;
/** An address that this many cycles have not reached is taken to be a mistake. It leaves room for 8080EXM. */
const MOST_CYCLES_TO_ADDRESS = 3e10;
const FEWEST_CYCLES = 4;

const ascii = (text: string) => new DataView(new TextEncoder().encode(text).buffer);
const HEAD = ascii("PC: ????, AF: ????, BC: ????, DE: ????, HL: ????, SP: ????, CYC: ???");
const TAIL = ascii("\t(?? ?? ?? ??)\n?");
const CYCLES_AT = 65;
const TAIL_BYTES = 15;
const DIGIT_PAIRS = Uint16Array.from({ length: 256 }, (_, byte) => ascii(hex(byte, 2)).getUint16(0));

export function* trace(program: LoggedProgram, options: TraceOptions = {}): Generator<TraceChunk, TraceEnd> {
  const { engine, limit = Number.POSITIVE_INFINITY } = options;
  const machine = switchOn(program, engine);
  const chunk = new Uint8Array(CHUNK_BYTES);
  const view = new DataView(chunk.buffer);

  for (const _ of seek(machine, options)) yield { bytes: chunk.subarray(0, 0), lines: 0 };
  if (options.at !== undefined && machine.cpu.pc !== options.at) {
    return { lines: 0, reason: `The program did not reach ${hex(options.at, 4)}H.` };
  }

  let lines = 0;
  while (lines < limit && isAlive(machine)) {
    const { size, count } = fill(view, machine, Math.min(limit - lines, CHUNK_BYTES / LONGEST_LINE));
    lines += count;
    yield { bytes: chunk.subarray(0, size), lines };
  }
  return { lines, reason: lines < limit ? whyOver(machine, lines) : undefined };
}

function whyOver(machine: LoggedMachine, lines: number): string | undefined {
  if (machine.cpu.halted) return describeStop("halted", machine.cpu.pc);
  if ((machine as CpmMachine).status === "waiting") return "The program waits for a key, so the trace ends here.";
  return lines === 0 ? "The program ended before the start of the trace." : undefined;
}

function* seek(machine: LoggedMachine, { from = 0, at }: TraceOptions): Generator<void> {
  const { cpu } = machine;
  while (cpu.instructions < from && isAlive(machine)) {
    yield void machine.runUntil(cpu.cycles + Math.min((from - cpu.instructions) * FEWEST_CYCLES, SEEK_CYCLES));
  }
  if (at === undefined) return;
  const last = cpu.cycles + MOST_CYCLES_TO_ADDRESS;
  cpu.attach({ breakpoints: [at], onBreakpoint: () => cpu.pc === at });
  while (cpu.pc !== at && cpu.cycles < last && isAlive(machine)) yield void machine.runUntil(cpu.cycles + SEEK_CYCLES);
  cpu.attach();
}

function fill(view: DataView, machine: LoggedMachine, most: number): { size: number; count: number } {
  const { cpu } = machine;
  let size = 0;
  let count = 0;
  for (; count < most && isAlive(machine); count++) {
    if (cpu.halted && !cpu.interrupting) machine.runUntil(nextInterrupt(cpu.cycles).cycle);
    size = writeLine(view, size, cpu);
    machine.runUntil(cpu.cycles + 1);
  }
  return { size, count };
}

function writeLine(view: DataView, start: number, cpu: Cpu): number {
  const { pc, cycles } = cpu;
  for (let at = 0; at < CYCLES_AT; at += 4) view.setInt32(start + at, HEAD.getInt32(at, true), true);
  writeWord(view, start + 4, pc);
  writeWord(view, start + 14, (cpu.a << 8) | cpu.f);
  writeWord(view, start + 24, cpu.bc);
  writeWord(view, start + 34, cpu.de);
  writeWord(view, start + 44, cpu.hl);
  writeWord(view, start + 54, cpu.sp);

  // In two parts, so that the digits come from 32-bit division.
  const billions = Math.floor(cycles / 1e9);
  const middle = billions > 0 ? writeDecimal(view, start + CYCLES_AT, billions, 1) : start + CYCLES_AT;
  const tail = writeDecimal(view, middle, cycles - billions * 1e9, billions > 0 ? 9 : 1);

  for (let at = 0; at < TAIL_BYTES; at += 4) view.setInt32(tail + at, TAIL.getInt32(at, true), true);
  for (let byte = 0; byte < 4; byte++) view.setUint16(tail + 2 + byte * 3, DIGIT_PAIRS[cpu.peek(pc + byte)]!);
  return tail + TAIL_BYTES;
}

function writeWord(view: DataView, at: number, word: number): void {
  view.setInt32(at, (DIGIT_PAIRS[word >> 8]! << 16) | DIGIT_PAIRS[word & 0xff]!);
}

function writeDecimal(view: DataView, start: number, value: number, fewestDigits: number): number {
  let rest = value | 0;
  let digits = 1;
  for (let power = 10; digits < 9 && (power <= rest || digits < fewestDigits); power *= 10) digits++;
  for (let at = start + digits - 1; at >= start; at--) {
    const tens = (rest / 10) | 0;
    view.setUint8(at, 0x30 + rest - tens * 10);
    rest = tens;
  }
  return start + digits;
}
