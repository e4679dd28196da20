/** Cuts time where the beam's counters jump, so that `frame` is an era's number and `line` comes from its phase. */
import { CYCLES_PER_FRAME, CYCLES_PER_LINE, frameEnd, framesAt, VISIBLE_LINES } from "../arcade/beam.ts";
import type { Probe } from "../engine/probe.ts";
import type { TimeName } from "./expressions.ts";

/** Lines count from the top of the picture, and a frame ends at its foot. */
const PICTURE_CYCLES = VISIBLE_LINES * CYCLES_PER_LINE;

/** Each cut costs time, so there are no more than these names need. */
export function beamEras(times: Iterable<TimeName>): Probe["eraAt"] {
  const named = new Set(times);
  const [cutsFrames, cutsLines] = [named.has("frame"), named.has("line")];
  if (!cutsFrames && !cutsLines) return undefined;
  return (cycle) => {
    const number = framesAt(cycle);
    const origin = frameEnd(framesAt(cycle + PICTURE_CYCLES)) - PICTURE_CYCLES;
    const first = cutsFrames ? frameEnd(number) : origin;
    const second = cutsLines ? origin : first;
    return { start: Math.max(first, second), end: Math.min(first, second) + CYCLES_PER_FRAME, number, origin };
  };
}
