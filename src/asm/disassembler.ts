/** Turns a program back into source that assembles to the same bytes. */
import { byteText, hex } from "../base/format.ts";
import { Problem } from "../base/problem.ts";
import { disassemble, intelNumber } from "../cpu/disassembly.ts";
import type { ProgramSymbol } from "./debug-info.ts";
import { type Flow, followFlow, LEAST_POINTER, type Use } from "./flow.ts";
import { isRegister } from "./instructions.ts";
import { BINARY, UNARY } from "./operators.ts";
import { MEMORY_SIZE } from "./output.ts";

export interface DisassembleOptions {
  /** The address of the first byte; 0 unless given. */
  readonly origin?: number;
  /** More places where code starts, such as those reached only through a jump table. */
  readonly entries?: readonly number[];
  /** Labels to use in place of made-up ones. */
  readonly symbols?: readonly ProgramSymbol[];
}

/** The arcade board's two interrupts. */
const INTERRUPT_VECTORS = [0x08, 0x10];
const PREFIXES: Record<Use, string> = { call: "sub", jump: "loc", data: "data" };
const BYTES_IN_A_ROW = 8;
const LEAST_FILL = 16;
const TEXT = /^[A-Za-z\d ][ -~]{5,47}/;
const INDENT = " ".repeat(8);

export function disassembleProgram(bytes: Uint8Array, options: DisassembleOptions = {}): string {
  const { origin = 0, entries = [], symbols = [] } = options;
  const end = origin + bytes.length;
  if (end > MEMORY_SIZE) {
    throw new Problem("too-large", `From 0x${hex(origin, 4)}, the program runs past 0xFFFF.`, "Give a lower origin.");
  }
  const flow = followFlow(bytes, origin, [origin, ...entries, ...(origin === 0 ? INTERRUPT_VECTORS : [])]);
  const labels = nameAddresses(flow, symbols);
  const placed = new Set<number>();
  const used = new Set<number>();
  const nameOf = (address: number): string | undefined => {
    const isNamed = flow.targets.has(address) || address < origin || address >= end;
    if (isNamed && labels.has(address)) used.add(address);
    return isNamed ? labels.get(address) : undefined;
  };

  const body: string[] = [];
  for (let address = origin; address < end; ) {
    if (labels.has(address)) body.push("", `${labels.get(address)}:`);
    placed.add(address);
    const instruction = flow.instructions.get(address);
    if (instruction) {
      const isCount = instruction.opcode.immediate === "word" && instruction.value! < LEAST_POINTER;
      const { mnemonic, operands, text } = disassemble((at) => bytes[at - origin]!, address, isCount ? {} : { nameOf });
      const comment = `${hex(address, 4)}  ${instruction.bytes.map((byte) => hex(byte, 2)).join(" ")}`;
      if (instruction.opcode.documented) body.push(row(mnemonic, operands, comment));
      else body.push(row("DB", numbers(instruction.bytes), `${comment}  undocumented ${text}`));
      address += instruction.size;
    } else {
      let stop = address + 1;
      while (stop < end && !flow.instructions.has(stop) && !labels.has(stop)) stop++;
      dataRows(bytes.subarray(address - origin, stop - origin), address, body);
      address = stop;
    }
  }

  // What is left lies outside the program, or inside an instruction.
  const constants = [...used]
    .filter((address) => !placed.has(address))
    .sort((a, b) => a - b)
    .map((address) => `${labels.get(address)!.padEnd(15)} EQU     ${intelNumber(address, 4)}`);
  const heading = constants.length > 0 ? [...constants, ""] : [];
  return [...heading, row("ORG", intelNumber(origin, 4)), ...body, "", row("END", ""), ""].join("\n");
}

function nameAddresses({ targets }: Flow, symbols: readonly ProgramSymbol[]): Map<number, string> {
  const labels = new Map<number, string>();
  const keys = new Set<string>();
  for (const { name, value, kind } of symbols) {
    const key = name.toUpperCase();
    const isUsable = /^[A-Z_][\w.]*$/.test(key) && !/^(?:SUB|LOC|DATA)_[\dA-F]{4}$/.test(key);
    const isReserved = isRegister(key) || BINARY.has(key) || UNARY.has(key);
    if (kind === "label" && isUsable && !isReserved && !labels.has(value) && !keys.has(key)) {
      labels.set(value, name);
      keys.add(key);
    }
  }
  for (const [address, use] of targets) {
    if (!labels.has(address)) labels.set(address, `${PREFIXES[use]}_${hex(address, 4)}`);
  }
  return labels;
}

const numbers = (bytes: ArrayLike<number>): string => Array.from(bytes, (byte) => intelNumber(byte, 2)).join();

function row(operation: string, operands: string, comment?: string): string {
  const code = `${INDENT}${operation.padEnd(8)}${operands}`;
  return comment ? `${code.padEnd(39)} ; ${comment}` : code.trimEnd();
}

/** Runs of one byte become DS, and text becomes strings. */
function dataRows(data: Uint8Array, address: number, rows: string[]): void {
  const runAt = (start: number): number => {
    let end = start;
    while (data[end] === data[start]) end++;
    return end - start;
  };
  const textAt = (start: number): string | undefined => {
    const text = TEXT.exec(byteText(data.subarray(start, start + 48)))?.[0];
    return text && /[a-z]{3}/i.test(text) && new Set(text).size > 3 ? text : undefined;
  };
  for (let at = 0, size: number; at < data.length; at += size) {
    const comment = hex(address + at, 4);
    const text = textAt(at);
    size = runAt(at);
    if (size >= LEAST_FILL) rows.push(row("DS", `${size},${intelNumber(data[at]!, 2)}`, comment));
    else if (text) {
      size = text.length;
      rows.push(row("DB", `'${text.replaceAll("'", "''")}'`, comment));
    } else {
      for (size = 1; size < BYTES_IN_A_ROW && at + size < data.length && !textAt(at + size); ) size++;
      rows.push(row("DB", numbers(data.subarray(at, at + size)), comment));
    }
  }
}
