import { FRAMES_PER_SECOND } from "../../arcade/beam.ts";

/** After a longer stall the game carries on from where it was, rather than leap ahead. */
const LONGEST_GAP_MS = 200;
/** Timestamps wobble. A second frame in one tick must be overdue by this much of a frame. */
const SLACK = 0.3;

/** Turns the display's ticks, at any rate, into the board's frames. */
export class Pacer {
  private last: number | undefined;
  private owed = 0;

  /** How many frames to run at this time, in milliseconds. */
  framesDue(time: number, speed = 1): number {
    const gap = time - (this.last ?? time);
    this.last = time;
    const step = (Math.min(gap, LONGEST_GAP_MS) / 1000) * FRAMES_PER_SECOND * speed;
    this.owed += step;
    const usual = Math.max(1, Math.round(step));
    const due = this.owed < usual + 1 + SLACK ? Math.min(usual, Math.floor(this.owed)) : Math.floor(this.owed);
    this.owed -= due;
    return due;
  }

  /** Forgets the time, as after a pause. */
  rest(): void {
    this.last = undefined;
  }
}

/** Calls `tick` with the time before each frame of the display, until `stop`. */
export function onEachDisplayFrame(tick: (time: number) => void, stop: AbortSignal): void {
  requestAnimationFrame(function again(time) {
    if (stop.aborted) return;
    requestAnimationFrame(again);
    tick(time);
  });
}
