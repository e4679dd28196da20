/** The sets of this family of boards, playable or not. Large: load it on demand. */
import { SET_ROWS } from "./catalogue-rows.ts";
import { needsOf } from "./games/unsupported.ts";

export interface Chip {
  readonly name: string;
  readonly size: number;
  /** As `crc32` writes it. A chip that nobody has dumped has none. */
  readonly crc: string | null;
  /** `maincpu` is the program, and `proms` the colour PROM. */
  readonly region: string;
  readonly offset: number;
}

export interface RomSet {
  readonly id: string;
  readonly title: string;
  readonly year: string;
  readonly maker: string;
  /** The set of which this is a clone. */
  readonly parent: string | null;
  readonly chips: readonly Chip[];
  /** For a set that cannot be played, what the board lacks. It completes "It needs ...". */
  readonly needs: string | undefined;
}

export const SETS: readonly RomSet[] = SET_ROWS.map(([id, title, year, maker, parent, chips]) => ({
  id,
  title,
  year,
  maker,
  parent,
  chips: chips.map(([name, size, crc, region, offset]) => ({ name, size, crc, region, offset })),
  needs: needsOf(id),
}));
