/** Directives that make bytes. */
import { opcodeNamed } from "../instructions.ts";
import { part, quoted, type Span } from "../mistake.ts";
import { MEMORY_SIZE } from "../output.ts";
import type { Pass } from "../pass.ts";
import { type Statement, splitOperands } from "../statement.ts";
import { STRING } from "../tokens.ts";
import { type DirectiveAction, type Directives, operandsOf } from "./directive.ts";

/** Working out an item is about as much work as reading this many characters. */
const ITEM_COST = 16;
const DUP = new RegExp(String.raw`${STRING}|(?<=[\s)])(DUP)(?=[\s(])`, "gi");

/** The operands, with each `count DUP (items)` written out. */
function items(pass: Pass, statement: Statement): Span[] {
  const operands = splitOperands(statement.operands);
  if (operands.length === 0) return operandsOf(statement, "value, value...");
  const all = /DUP/i.test(statement.operands.text) ? operands.flatMap((item) => repeated(pass, item)) : operands;
  pass.reader.spend(all.length * ITEM_COST);
  return all;
}

function repeated(pass: Pass, item: Span): Span[] {
  const dup = [...item.text.matchAll(DUP)].find(([, word]) => word);
  if (!dup) return [item];
  const rest = part(item, dup.index + dup[0].length);
  const list = splitOperands(/^\([^()]*\)$/.test(rest.text) ? part(rest, 1, rest.text.length - 1) : rest);
  const count = pass.values.ranged(part(item, 0, dup.index), 0, MEMORY_SIZE) || 0;
  pass.reader.spend(count * rest.text.length * ITEM_COST);
  return Array.from({ length: count * list.length }, (_, index) => list[index % list.length]!);
}

function bytesOf(pass: Pass, item: Span): number[] {
  const named = pass.symbols.characters(item.text);
  if (named) pass.reader.spend(named.length);
  return named ?? pass.values.string(item) ?? [pass.values.byte(item)];
}

function listBytes(pass: Pass, all: Span[], encode: (pass: Pass, item: Span) => number[]): number[] {
  const list: number[] = [];
  try {
    for (const item of all) {
      pass.values.listed = list.length;
      for (const byte of encode(pass, item)) list.push(byte);
    }
  } finally {
    pass.values.listed = 0;
  }
  return list;
}

/** DB and DW. Items that are all `?` only reserve their space. */
const data =
  (size: number, encode: (pass: Pass, item: Span) => number[]): DirectiveAction =>
  (pass, statement) => {
    const all = items(pass, statement);
    if (all.every(({ text }) => text === "?")) skip(pass, statement, all.length * size, undefined);
    else pass.emit(listBytes(pass, all, encode), statement.operation);
  };

/** Without a byte to fill with, the space is only reserved. */
function skip(pass: Pass, { operation }: Statement, count: number, fill: Span | undefined): void {
  pass.listing?.note({ address: pass.location.here });
  if (Number.isNaN(count)) return;
  if (fill) {
    pass.reader.spend(count);
    pass.emit(Array(count).fill(pass.values.byte(fill)), operation);
    return;
  }
  const fitted = pass.location.address <= MEMORY_SIZE;
  pass.location.address += count;
  if (fitted && pass.location.address > MEMORY_SIZE) {
    pass.warn(operation, "This reserves space past 0xFFFF.", "Reserve less, or check the ORG above.");
  }
}

export const DATA: Directives = {
  "DB DEFB DEFM BYTE ASCII .TEXT": data(1, bytesOf),

  "DW DEFW WORD": data(2, (pass, item) => {
    if (opcodeNamed(item.text) !== undefined && pass.symbols.value(item.text) === undefined)
      pass.warn(item, `${quoted(item.text)} is taken for its opcode.`, "If a label is meant, define it.");
    return pass.values.word(item, true);
  }),

  "ASCIZ DEFZ": (pass, statement) =>
    pass.emit([...listBytes(pass, items(pass, statement), bytesOf), 0], statement.operation),

  // The top bit marks a string's last character.
  "DC DEFC": data(1, (pass, item) =>
    bytesOf(pass, item).map((byte, index, { length }) => (index === length - 1 ? byte | 0x80 : byte)),
  ),

  "DS DEFS .BLOCK .BLKB .SPACE": (pass, statement) => {
    const [count, fill] = operandsOf(statement, "count, or count, byte", 1, 2);
    if (fill) pass.reading.see("not dri");
    skip(pass, statement, pass.values.ranged(count, 0, MEMORY_SIZE), fill);
  },

  ALIGN: (pass, statement) => {
    const [boundary, fill] = operandsOf(statement, "boundary, or boundary, byte", 1, 2);
    const size = pass.values.ranged(boundary, 1, MEMORY_SIZE);
    skip(pass, statement, (size - (pass.location.here % size)) % size, fill);
  },
};
