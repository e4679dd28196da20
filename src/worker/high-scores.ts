import type { Arcade, ArcadeInput } from "../arcade/arcade.ts";
import type { HighScore } from "../arcade/game.ts";
import { hex } from "../base/format.ts";
import type { Timeline } from "../timeline/timeline.ts";

/** The score at the start of some bytes, or NaN if they are not BCD. */
function scoreOf(bytes: Uint8Array, { scoreLength, highByteFirst }: HighScore): number {
  const pairs = Array.from(bytes.subarray(0, scoreLength), (byte) => hex(byte, 2));
  const digits = (highByteFirst ? pairs : pairs.reverse()).join("");
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/** The best of two copies of a game's high-score RAM: the higher score, and the top rows of both tables. */
export function mergeScores(kept: Uint8Array | undefined, seen: Uint8Array, layout: HighScore): Uint8Array {
  if (kept?.length !== seen.length) return seen;
  const merged = (scoreOf(kept, layout) > scoreOf(seen, layout) ? kept : seen).slice();
  const { scoreLength, table: { rows, rowLength } = { rows: 0, rowLength: 0 } } = layout;
  const placeOf = (row: number) => scoreLength + row * rowLength;
  const rowsOf = (bytes: Uint8Array) =>
    Array.from({ length: rows }, (_, row) => bytes.subarray(placeOf(row), placeOf(row + 1)));

  const entries = rowsOf(kept);
  const unmatched = entries.map(String);
  for (const entry of rowsOf(seen)) {
    const twin = unmatched.indexOf(String(entry));
    if (twin < 0) entries.push(entry);
    else unmatched.splice(twin, 1);
  }
  entries.sort((one, other) => scoreOf(other, layout) - scoreOf(one, layout));
  for (let row = 0; row < rows; row++) merged.set(entries[row]!, placeOf(row));
  return merged;
}

/** Carries a game's high scores across power-offs. They go back in as logged edits, so replays stay true. */
export class ScoreKeeper {
  private readonly arcade: Arcade;
  private readonly layout: HighScore;
  private kept: Uint8Array | undefined;
  private bootFrames = [0];
  private lastSeen = "";

  constructor(arcade: Arcade, layout: HighScore, kept: Uint8Array | undefined) {
    this.arcade = arcade;
    this.layout = layout;
    this.kept = kept;
  }

  noteReset(): void {
    const { frame } = this.arcade;
    this.bootFrames = [...this.bootFrames.filter((boot) => boot < frame), frame];
  }

  /** Call before each live frame. Gives the scores when there is something new to store. */
  tend(timeline: Timeline<ArcadeInput>): Uint8Array | undefined {
    const { arcade, layout, kept, lastSeen } = this;
    const sinceBoot = arcade.frame - this.bootFrames.findLast((boot) => boot <= arcade.frame)!;
    if (sinceBoot < layout.restoreAfterFrame) return undefined;

    const seen = Uint8Array.from({ length: layout.length }, (_, offset) => arcade.cpu.peek(layout.address + offset));
    if (Number.isNaN(scoreOf(seen, layout))) return undefined;
    this.lastSeen = String(seen);
    if (sinceBoot === layout.restoreAfterFrame) {
      mergeScores(kept, seen, layout).forEach((value, offset) => {
        if (value !== seen[offset]) timeline.record({ address: layout.address + offset, value });
      });
      return undefined;
    }
    // A frame may end while the game is halfway through writing them, so they must stand still first.
    if (this.lastSeen !== lastSeen) return undefined;
    this.kept = mergeScores(kept, seen, layout);
    return String(this.kept) === String(kept) ? undefined : this.kept;
  }
}
