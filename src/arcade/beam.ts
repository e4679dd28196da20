/** The board's one clock: the video beam, counted in CPU cycles from power-on. */

export const CLOCK_HZ = 1_996_800;
export const CYCLES_PER_LINE = 128;
export const LINES = 262;
export const VISIBLE_LINES = 224;
export const CYCLES_PER_FRAME = CYCLES_PER_LINE * LINES;
export const FRAMES_PER_SECOND = CLOCK_HZ / CYCLES_PER_FRAME;

/** RST 1 comes at line 96, this long before the RST 2 that ends the frame at line 224. */
export const CYCLES_AFTER_MID_SCREEN = (VISIBLE_LINES - 96) * CYCLES_PER_LINE;

/** At power-on the beam is already one cycle into vertical blanking. */
const HEAD_START = 1;

/** The cycle at which a frame ends. Frames count from 1. */
export const frameEnd = (frame: number): number => frame * CYCLES_PER_FRAME - HEAD_START;

/** How many frames have ended by a cycle. */
export const framesAt = (cycle: number): number => Math.floor((cycle + HEAD_START) / CYCLES_PER_FRAME);

export interface Beam {
  /** From 0 to 261. Those below 224 are visible. */
  readonly line: number;
  /** Cycles into the line, from 0 to 127. The beam draws five pixels in two cycles. */
  readonly cycle: number;
}

export function beamAt(cycle: number): Beam {
  const sinceBlanking = cycle - frameEnd(framesAt(cycle));
  const line = (VISIBLE_LINES + Math.floor(sinceBlanking / CYCLES_PER_LINE)) % LINES;
  return { line, cycle: sinceBlanking % CYCLES_PER_LINE };
}
