/** The colour boards, which give each cell of the picture an ink and a paper. */
import type { Cpu } from "../engine/cpu.ts";
import { VISIBLE_LINES } from "./beam.ts";
import { isActive } from "./circuits.ts";
import type { LatchBit } from "./game.ts";
import { RAM, VIDEO_RAM } from "./memory-map.ts";
import { BYTES_PER_LINE, type Frame, LINES_PER_CELL } from "./screen.ts";

export interface ColourBoard {
  /** 8 or 16 colours, as 0xRRGGBB. */
  readonly palette: readonly number[];
  readonly ink: ColourSource;
  readonly paper: ColourSource;
}

/** Where a cell's place in the palette comes from. */
export type ColourSource =
  | { readonly from: "wire"; readonly colour: number }
  /** Colour RAM that starts here. It is addressed as the RAM at 0x2000 is. */
  | { readonly from: "ram"; readonly start: number }
  /** A map in the PROM. One line may choose a second map, and another turn everything red. */
  | { readonly from: "prom"; readonly secondMap?: LatchBit; readonly red?: LatchBit }
  /** A blue field, in which one line paints green the cells that the PROM marks. Another turns the field off. */
  | { readonly from: "field"; readonly marked: LatchBit; readonly off: LatchBit };

/** Taito's boards wire bit 0 to the red gun, bit 1 to the blue and bit 2 to the green. */
export const Taito = { black: 0, red: 1, blue: 2, green: 4, white: 7 } as const;

const MAP_SIZE = 0x400;
const FIELD_MARK = 0x0c;

/** The PROM has an entry for each byte of every eighth line. */
const promPlace = (offset: number): number => ((offset >> 8) << 5) | (offset & 31);

interface Layer {
  /** The colour at an offset into RAM. */
  at(offset: number): number;
  /** The colour where there is no cell. */
  readonly outside: number;
}

const plain = (colour: number): Layer => ({ at: () => colour, outside: colour });

function layerOf(source: ColourSource, cpu: Cpu, prom: Uint8Array | undefined): Layer {
  switch (source.from) {
    case "wire":
      return plain(source.colour);
    case "ram":
      return { at: (offset) => cpu.peek(source.start + offset), outside: Taito.black };
    case "prom": {
      if (isActive(cpu.latches, source.red)) return plain(Taito.red);
      const map = isActive(cpu.latches, source.secondMap) ? MAP_SIZE : 0;
      return { at: (offset) => prom?.[map + promPlace(offset)] ?? Taito.white, outside: Taito.black };
    }
    case "field": {
      if (isActive(cpu.latches, source.off)) return plain(Taito.black);
      if (!prom || !isActive(cpu.latches, source.marked)) return plain(Taito.blue);
      const isMarked = (offset: number) => (prom[promPlace(offset)]! & FIELD_MARK) === FIELD_MARK;
      return { at: (offset) => (isMarked(offset) ? Taito.green : Taito.blue), outside: Taito.blue };
    }
  }
}

export function colourCells(board: ColourBoard, cpu: Cpu, prom?: Uint8Array): Pick<Frame, "cells" | "border"> {
  const [ink, paper] = [layerOf(board.ink, cpu, prom), layerOf(board.paper, cpu, prom)];
  const mask = board.palette.length - 1;
  const cells = new Uint8Array((VISIBLE_LINES / LINES_PER_CELL) * BYTES_PER_LINE);
  for (let cell = 0; cell < cells.length; cell++) {
    const column = cell % BYTES_PER_LINE;
    const offset = VIDEO_RAM - RAM + (cell - column) * LINES_PER_CELL + column;
    cells[cell] = ((paper.at(offset) & mask) << 4) | (ink.at(offset) & mask);
  }
  return { cells, border: paper.outside };
}
