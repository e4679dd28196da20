/** What the sister games and the clones are put together from. */
import { type ColourBoard, type ColourSource, Taito } from "../colour.ts";
import type { Board, Game, InputPort, Sink, Source, StartRecipe, Switch } from "../game.ts";
import type { Screen } from "../screen.ts";
import { invaders, PLAYER_1, PLAYER_2 } from "./invaders.ts";

/** The MAME sets that differ only in their ROMs. */
export interface Family extends Omit<Game, "id" | "title"> {
  readonly sets: readonly string[];
}

export const INPUTS: Record<number, Source> = { 0: "inputs0", 1: "inputs1", 2: "inputs2" };
export const SOUNDS: Record<number, Sink> = { 3: "sound1", 5: "sound2" };
export const SHIFTER: Record<number, Sink> = { 2: "shiftAmount", 4: "shiftData" };
export const WATCHDOG: Record<number, Sink> = { 6: "watchdog" };

/** Taito's boards decode all eight bits of a port's address. */
export const decoded = (reads: Record<number, Source>, writes: Record<number, Sink>): Board => ({
  reads: { mask: 0xff, ports: reads },
  writes: { mask: 0xff, ports: writes },
});

export const TAITO_BOARD = decoded(invaders.board.reads.ports, invaders.board.writes.ports);
export const BOARD_WITHOUT_WATCHDOG = decoded(invaders.board.reads.ports, { ...SOUNDS, ...SHIFTER });

export const COIN_AND_START = { coin: 0x01, start2: 0x02, start1: 0x04 };
export const TILT = { tilt: 0x04 };

type Controls = InputPort["controls"];

/**
 * The usual panel, given what ports 0 to 2 read when idle, and any other controls on them. Port 2 has the
 * second player's controls in a cocktail cabinet, and repeats the first's in an upright.
 */
export function panel(
  idle: readonly [number, number, number],
  others: Readonly<Record<number, Controls>> = {},
): Required<Pick<Game, "inputs" | "cocktailInputs">> {
  const wired = (second: Controls) =>
    [{}, { ...COIN_AND_START, ...PLAYER_1 }, second].map((controls, port) => ({
      idle: idle[port]!,
      controls: { ...controls, ...others[port] },
    }));
  return { inputs: wired(PLAYER_1), cocktailInputs: wired(PLAYER_2) };
}

/** A switch on port 2, where nearly all are. */
export const dip = (name: string, settings: Switch["settings"]): Switch => ({ name, port: 2, settings });

export const LIVES_3_TO_6 = dip("Lives", { 3: 0, 4: 1, 5: 2, 6: 3 });
export const LIVES_3_OR_4 = dip("Lives", { 3: 0, 4: 1 });
export const LIVES_2_TO_5 = dip("Lives", { 2: 1, 3: 0, 4: 3, 5: 2 });
export const COIN_INFO = dip("Coin Info", { Off: 0x80, On: 0 });
export const TWO_CREDITS = dip("Coinage", { "1 Coin/1 Credit": 0, "1 Coin/2 Credits": 0x80 });
export const bonusLife = (usual: number, other: number): Switch => dip("Bonus Life", { [usual]: 0, [other]: 0x08 });

export const WHITE_SCREEN: Screen = { rotation: 270, flip: { latch: "sound2", bit: 5 } };

/** An overlay of bands across the screen, each given by its top and its colour. */
export const bandedScreen = (...bands: (readonly [top: number, rgb: number])[]): Screen => ({
  ...WHITE_SCREEN,
  overlay: bands.map(([top, rgb]) => ({ left: 0, top, right: 224, bottom: 260, rgb })),
});

const TAITO_PALETTE = [0x000000, 0xff0000, 0x0000ff, 0xff00ff, 0x00ff00, 0xffff00, 0x00ffff, 0xffffff];
export const RED_WHEN_HIT = { latch: "sound1", bit: 2 } as const;

export function colourScreen(ink: ColourSource, paper: ColourSource = { from: "wire", colour: Taito.black }): Screen {
  const colour: ColourBoard = { palette: TAITO_PALETTE, ink, paper };
  return { ...WHITE_SCREEN, colour };
}

/** The colour board of Part II: the line that flips the screen also gives the second player a map of their own. */
export const PROM_SCREEN = colourScreen({ from: "prom", secondMap: WHITE_SCREEN.flip, red: RED_WHEN_HIT });

/** For a program whose RAM is not known: twice as slow as the Taito games need. */
export const PATIENT_START: StartRecipe = { bootFrames: 120, holdFrames: 6, waitFrames: 60 };
