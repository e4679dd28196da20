import { hex } from "../base/format.ts";
import type { ProgramSymbol } from "./debug-info.ts";
import type { Line } from "./source.ts";

interface Row {
  readonly line: Line;
  readonly bytes: number[];
  address?: number;
  /** Of an EQU or SET. */
  value?: number;
}

const BYTES_IN_A_ROW = 4;
/** A multiple of eight, so that tabs in the source line up as they did. */
const MARGIN = 24;

const TABLE_HEADING = "Symbols";
/** A row, the rest of its bytes, the name of a file, or the gap before the table. */
const ROW = /^(?:([\dA-F]{4})(?: =|((?: [\dA-F]{2})*)))?(?:$| +\d+[:+](?<=^.{23,})(?: (.*))?$| {24}; )/s;
const SYMBOL = /^([\dA-F]{4}) (\S+)$/;

const word = (value: number): string => hex(value & 0xffff, 4);

/** Address, bytes, line number and source, with `+` on the lines that a macro made; then the symbols. */
export class Listing {
  private readonly rows: Row[] = [];
  /** The row of the statement in hand, which the rows of its block may follow. */
  private current: Row | undefined;

  startStatement(line: Line): void {
    this.add(line);
    this.current = this.rows.at(-1);
  }

  add(line: Line): void {
    this.rows.push({ line, bytes: [] });
  }

  note(facts: Pick<Row, "address" | "value">): void {
    if (this.current!.bytes.length === 0) Object.assign(this.current!, facts);
  }

  addBytes(address: number, bytes: readonly number[]): void {
    this.note({ address });
    for (const byte of bytes) this.current!.bytes.push(byte);
  }

  format(symbols: readonly ProgramSymbol[]): string {
    const out: string[] = [];
    let file: string | undefined;
    for (const { line, address, value, bytes } of this.rows) {
      const place = line.caller ?? line;
      if (file !== undefined && place.file !== file) out.push(`${"".padEnd(MARGIN)}; ${place.file}`);
      file = place.file;
      const chunk = (start: number): string =>
        [word(address! + start), ...bytes.slice(start, start + BYTES_IN_A_ROW).map((byte) => hex(byte, 2))].join(" ");
      const left = value !== undefined ? `${word(value)} =` : address !== undefined ? chunk(0) : "";
      const number = `  ${place.number}${line.caller ? "+" : ":"} `;
      out.push(`${left.padEnd(MARGIN - number.length)}${number}${line.text}`.trimEnd());
      for (let start = BYTES_IN_A_ROW; start < bytes.length; start += BYTES_IN_A_ROW) out.push(chunk(start));
    }
    return `${out.join("\n")}\n\n${TABLE_HEADING}\n${formatSymbols(symbols)}`;
  }
}

/** The rows and the table of what `format` wrote. Undefined for any other text. */
export function parseListing(lines: readonly string[]) {
  const end = lines.indexOf(TABLE_HEADING);
  if (end < 1 || !lines[0]) return undefined;
  const rows = lines.slice(0, end).map((line) => ROW.exec(line));
  const table = lines.slice(end + 1).flatMap((line) => (line ? [SYMBOL.exec(line)] : []));
  if (!rows.every((row) => row !== null) || !table.every((row) => row !== null)) return undefined;
  const number = (digits: string): number => Number.parseInt(digits, 16);
  return {
    rows: rows.map(([, address, bytes, source = ""]) => ({
      address: address ? number(address) : undefined,
      bytes: bytes?.match(/\w+/g)?.map(number) ?? [],
      source,
      column: MARGIN,
    })),
    table: table.map(([, value, name]) => ({ name: name!, value: number(value!) })),
  };
}

/** A value and a name on each line, as CP/M's debuggers read them. */
export function formatSymbols(symbols: readonly ProgramSymbol[]): string {
  return symbols.map(({ name, value }) => `${word(value)} ${name}\n`).join("");
}
