import { OPCODES } from "../cpu/opcodes.ts";

const ADDRESSES = 0x10000;
const DATA_BYTES_PER_ROW = 8;

/** What is known of an address, as bits. */
export const Mark = { instruction: 1, data: 2, label: 4 } as const;

export interface Row {
  readonly kind: "label" | "instruction" | "data";
  readonly address: number;
  readonly size: number;
}

/** All of memory, cut into rows. An instruction never swallows a marked address, so the sweep keeps in step. */
export function listRows(memory: Uint8Array, marks: Uint8Array): Row[] {
  const rows: Row[] = [];
  for (let address = 0; address < ADDRESSES; ) {
    const mark = marks[address]!;
    if (mark & Mark.label) rows.push({ kind: "label", address, size: 0 });
    const isData = (mark & (Mark.data | Mark.instruction)) === Mark.data;
    const wanted = isData ? DATA_BYTES_PER_ROW : OPCODES[memory[address]!]!.size;
    const continues = isData ? Mark.data : 0;
    let size = 1;
    while (size < wanted && marks[address + size] === continues) size++;
    // Code may be entered halfway through an instruction, or have a label there: both readings are then shown.
    const isCode = !isData && (size === wanted || (mark & Mark.instruction) !== 0);
    rows.push({ kind: isCode ? "instruction" : "data", address, size });
    address += size;
  }
  return rows;
}

/** The index of the row that holds an address. */
export const rowOf = (rows: readonly Row[], address: number): number =>
  rows.findLastIndex((row) => row.address <= address);
