/** Pixel art, drawn in the source as the player sees it. */
import { Fatal, Mistake, type Span } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import type { Directives } from "./directive.ts";

/** Each row's pictures, which stand side by side with spaces between. */
function readRows(pass: Pass, opening: Span): string[][] {
  const rows: string[][] = [];
  const shape = (row: string[]): string => row.map(({ length }) => length).join();
  for (let line = pass.blockLine(); line; line = pass.blockLine()) {
    const text = line.text.split(";", 1)[0]!.trim();
    if (/^\.?ENDS$/i.test(text)) return rows;
    if (!text) continue;
    const span = { text, at: line.text.indexOf(text) };
    const row = text.split(/\s+/);
    if (/[^.#\s]/.test(text)) {
      pass.report(new Mistake(span, "This is not a row of pixels.", "Draw with # and . and finish with ENDS."), line);
      if (/[a-z]{2}/i.test(text) && !text.includes("#")) return rows;
    } else if (rows[0] && shape(row) !== shape(rows[0])) {
      pass.report(new Mistake(span, "This row is not as wide as the first.", "Pad the rows with dots."), line);
    } else rows.push(row);
  }
  throw new Fatal(opening, "This SPRITE is never closed.", "Add ENDS.");
}

/** The monitor lies on its side, so video RAM holds columns, from the left, each with its lowest pixel in bit 0. */
function columns(rows: string[]): number[] {
  const bytesTall = Math.ceil(rows.length / 8);
  const bytes = Array<number>(bytesTall * (rows[0]?.length ?? 0)).fill(0);
  rows.toReversed().forEach((row, y) => {
    for (let x = 0; x < row.length; x++) if (row[x] === "#") bytes[x * bytesTall + (y >> 3)]! |= 1 << (y & 7);
  });
  return bytes;
}

export const SPRITES: Directives = {
  SPRITE: (pass, { label, operation }) => {
    const rows = readRows(pass, operation);
    pass.emit(columns(rows.map((row) => row.join(""))), operation);
    if (!label) return;
    for (const [name, size] of Object.entries({ width: rows[0]?.[0]?.length ?? 0, height: rows.length })) {
      pass.symbols.define({ ...label, text: `${label.text}.${name}` }, size, "constant", pass.line);
    }
  },
};
