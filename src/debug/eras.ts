/** Cuts time where the beam's counters jump, so that `frame` is an era's number and `line` comes from its phase. */
import { CYCLES_PER_FRAME, CYCLES_PER_LINE, frameEnd, framesAt, VISIBLE_LINES } from "../arcade/beam.ts";
import type { Era, Probe } from "../engine/probe.ts";
import type { TimeName } from "./expressions.ts";

function frameAt(cycle: number): Era {
  const number = framesAt(cycle);
  const start = frameEnd(number);
  return { start, end: start + CYCLES_PER_FRAME, number, origin: start - VISIBLE_LINES * CYCLES_PER_LINE };
}

/** A frame begins with its blank lines, and then the count of lines starts again. */
function blankOrVisibleAt(cycle: number): Era {
  const { start, end, number, origin } = frameAt(cycle);
  const top = origin + CYCLES_PER_FRAME;
  return cycle < top ? { start, end: top, number, origin } : { start: top, end, number, origin: top };
}

/** Each cut costs time, so there are no more than these names need. */
export function beamEras(times: Iterable<TimeName>): Probe["eraAt"] {
  const named = new Set(times);
  if (named.has("line")) return blankOrVisibleAt;
  return named.has("frame") ? frameAt : undefined;
}
