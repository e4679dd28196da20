/** A game is JSON: what is wired to the board, and what is known of the program. It holds none of the ROM. */
import type { Screen } from "./screen.ts";

/** Snapshots keep each control as the bit of its place here, so add only at the end. */
export const CONTROLS = [
  "coin",
  "start1",
  "start2",
  "tilt",
  "p1Fire",
  "p1Left",
  "p1Right",
  "p1Up",
  "p1Down",
  "p2Fire",
  "p2Left",
  "p2Right",
  "p2Up",
  "p2Down",
] as const;
export type Control = (typeof CONTROLS)[number];

/** The sound circuits of Space Invaders, which the other games borrow. */
export const VOICES = [
  "saucer",
  "shot",
  "playerDies",
  "invaderHit",
  "fleet1",
  "fleet2",
  "fleet3",
  "fleet4",
  "saucerHit",
  "bonusShip",
] as const;
export type Voice = (typeof VOICES)[number];

/** What a bit of a sound latch drives. While the amplifier is off, every voice is muted. */
export type SoundLine = Voice | "amplifier";

export interface Game {
  /** MAME's name for the set, or ours for a bundled program. */
  readonly id: string;
  readonly title: string;
  readonly board: Board;
  readonly screen: Screen;
  /** What `inputs0`, `inputs1` and so on read on an upright cabinet. */
  readonly inputs: readonly InputPort[];
  /** The same when the `Cabinet` switch says `Cocktail`, if that changes the wiring. */
  readonly cocktailInputs?: readonly InputPort[];
  readonly switches: readonly Switch[];
  /** From bit 0 up. With no `amplifier` among them, it is always on. */
  readonly sounds: Readonly<Partial<Record<SoundLatch, readonly (SoundLine | null)[]>>>;
  readonly highScore?: HighScore;
  readonly start: StartRecipe;
  /** How long a press must last to be seen, if the program does not look at its controls in every frame. */
  readonly tapFrames?: number;
}

/** Address decoding. Games that share one object share one interpreter. */
export interface Board {
  /** A board with colour RAM decodes all 16 address bits, and so has no mirror of ROM or RAM. */
  readonly colourRam?: readonly ColourRam[];
  readonly reads: PortMap<Source>;
  readonly writes: PortMap<Sink>;
  /** What `protection` reads as, by the address of the IN instruction. Anywhere else it reads 0. */
  readonly protection?: Readonly<Record<number, number>>;
}

interface ColourRam {
  readonly start: number;
  readonly size: number;
  /** The address bits that it does not decode. */
  readonly ignores: number;
}

export interface PortMap<Device> {
  /** The address bits that are decoded. */
  readonly mask: number;
  readonly ports: Readonly<Record<number, Device>>;
}

export type Source = "inputs0" | "inputs1" | "inputs2" | "inputs3" | "inputsByTurn" | "shiftResult" | "protection";
export const SOUND_LATCHES = ["sound1", "sound2", "sound3"] as const;
export type SoundLatch = (typeof SOUND_LATCHES)[number];
export type Sink = "shiftAmount" | "shiftData" | "watchdog" | SoundLatch;

/** One bit of a sound latch. Spare ones also steer the video. */
export interface LatchBit {
  readonly latch: SoundLatch;
  readonly bit: number;
  readonly activeLow?: boolean;
}

export interface InputPort {
  /** The byte with nothing pressed and every switch as it left the factory. */
  readonly idle: number;
  /** The bits that each control inverts. */
  readonly controls?: Readonly<Partial<Record<Control, number>>>;
}

/** A DIP switch or a group of them, under MAME's names. */
export interface Switch {
  readonly name: string;
  /** Its place in `inputs`. `Cabinet` may have none. */
  readonly port?: number;
  /** The bits that each setting inverts. The factory setting is the one that inverts none. */
  readonly settings: Readonly<Record<string, number>>;
}

export interface HighScore {
  /** The RAM to keep between visits. */
  readonly address: number;
  readonly length: number;
  /** How many bytes at its start are the best score, in BCD: low byte first, unless it says so. */
  readonly scoreLength: number;
  readonly highByteFirst?: boolean;
  /** A table after the best score: rows that each begin with a score, best first. */
  readonly table?: { readonly rows: number; readonly rowLength: number };
  /** After this frame from power-on or reset, the program has set that RAM up, and most have yet to draw it. */
  readonly restoreAfterFrame: number;
}

/** What one Start control needs to know to insert a coin and begin a game. */
export interface StartRecipe {
  /** The program ignores coins until this many frames after power-on. */
  readonly bootFrames: number;
  /** How long to hold a button, and how long to wait after a coin. */
  readonly holdFrames: number;
  readonly waitFrames: number;
  /** The address of a byte that is 0 unless there are credits, if known. */
  readonly credits?: number;
  /** The address of a byte that is 0 unless a game is in progress, if known. */
  readonly playing?: number;
}

/** A game together with its chips: all that a machine is built from. */
export interface Program {
  readonly game: Game;
  /** The address space from 0, up to 0x6000 bytes. Those from 0x2000 to 0x3FFF lie under RAM and are ignored. */
  readonly rom: Uint8Array;
  /** MAME's `proms` region. Without it, a game that needs one is drawn in white. */
  readonly colourProm?: Uint8Array;
  /** Ours or the user's own, so saves and replays may hold the ROM. */
  readonly embeddable?: boolean;
}
