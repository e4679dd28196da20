/** Directives that make bytes. */
import { Mistake, type Span } from "../mistake.ts";
import { MEMORY_SIZE } from "../output.ts";
import type { Pass } from "../pass.ts";
import { type Statement, splitOperands } from "../statement.ts";
import { stringBytes } from "../tokens.ts";
import { type Directives, operandsOf } from "./directive.ts";

function items(statement: Statement): Span[] {
  const operands = splitOperands(statement.operands);
  return operands.length > 0 ? operands : operandsOf(statement, "value, value...");
}

const bytesOf = (pass: Pass, item: Span): number[] => stringBytes(item) ?? [pass.values.byte(item)];

const allBytes = (pass: Pass, statement: Statement): number[] =>
  items(statement).flatMap((item) => bytesOf(pass, item));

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
    throw new Mistake(operation, "This reserves space past 0xFFFF.", "Reserve less, or check the ORG above.");
  }
}

export const DATA: Directives = {
  "DB DEFB DEFM BYTE ASCII .TEXT": (pass, statement) => pass.emit(allBytes(pass, statement), statement.operation),

  "ASCIZ DEFZ": (pass, statement) => pass.emit([...allBytes(pass, statement), 0], statement.operation),

  // The top bit marks a string's last character.
  "DC DEFC": (pass, statement) => {
    const marked = items(statement).flatMap((item) =>
      bytesOf(pass, item).map((byte, index, { length }) => (index === length - 1 ? byte | 0x80 : byte)),
    );
    pass.emit(marked, statement.operation);
  },

  "DW DEFW WORD": (pass, statement) => {
    const bytes = items(statement).flatMap((item) => pass.values.word(item));
    pass.emit(bytes, statement.operation);
  },

  "DS DEFS .BLOCK .BLKB": (pass, statement) => {
    const [count, fill] = operandsOf(statement, "count, or count, byte", 1, 2);
    skip(pass, statement, pass.values.ranged(count, 0, MEMORY_SIZE), fill);
  },

  ALIGN: (pass, statement) => {
    const [boundary, fill] = operandsOf(statement, "boundary, or boundary, byte", 1, 2);
    const size = pass.values.ranged(boundary, 1, MEMORY_SIZE);
    skip(pass, statement, (size - (pass.location.here % size)) % size, fill);
  },
};
