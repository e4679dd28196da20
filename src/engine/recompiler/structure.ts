/**
 * WebAssembly has no goto: only nested blocks to leave and loops to repeat. This works out the nesting for a region
 * from its dominator tree, as in Norman Ramsey's "Beyond Relooper" (2022).
 */
import { LONGEST_UNCHECKED_CYCLES } from "../layout.ts";
import type { Step } from "./region.ts";

export interface Place {
  readonly step: Step;
  /** Its position in reverse postorder. A way to the same or an earlier position goes backwards. */
  readonly order: number;
  /** The last place that every way here passes through. */
  dominator: Place | undefined;
  /** How many ways lead forwards to it. With more than one it is a merge. */
  arrivals: number;
  startsLoop: boolean;
  /** The merges that it dominates directly, earliest first. */
  readonly merges: Place[];
  /** The most cycles that can pass from here before the budget is checked again. */
  reach: number;
  /** Whether ways forwards to it check the budget. Ways backwards always do. */
  checked: boolean;
}

const LONGEST_INSTRUCTION_CYCLES = 18;

const successors = ({ taken, skipped }: Step) => (skipped ? [...taken, skipped] : taken);

export function structure(start: Step): Map<Step, Place> {
  const places = new Map<Step, Place>();
  for (const [order, step] of postorder(start).reverse().entries()) {
    places.set(step, {
      step,
      order,
      dominator: undefined,
      arrivals: 0,
      startsLoop: false,
      merges: [],
      reach: 0,
      checked: false,
    });
  }
  const ordered = [...places.values()];
  const onward = ordered.map(({ step }) => successors(step).map((next) => places.get(next)!));

  // Only forward ways count: a backward way into the middle of a loop cannot nest, and becomes an exit.
  for (const place of ordered) {
    if (place.arrivals > 1) place.dominator!.merges.push(place);
    for (const next of onward[place.order]!) {
      if (next.order > place.order) {
        next.dominator = next.dominator ? commonDominator(next.dominator, place) : place;
        next.arrivals++;
      } else if (commonDominator(next, place) === next) {
        next.startsLoop = true;
      }
    }
  }

  // With a check on the way out of a loop, its laps can go on almost to the end of the slice.
  for (const place of ordered) {
    const ways = onward[place.order]!;
    if (ways.some((next) => next.startsLoop && next.order <= place.order)) {
      for (const next of ways) if (next.order > place.order) next.checked = true;
    }
  }

  for (const place of ordered.reverse()) {
    for (const next of onward[place.order]!) {
      if (next.order > place.order && !next.checked) place.reach = Math.max(place.reach, next.reach);
    }
    place.reach += place.step.opcode.cyclesTaken;
    place.checked ||= place.reach > LONGEST_UNCHECKED_CYCLES - LONGEST_INSTRUCTION_CYCLES;
  }
  return places;
}

function postorder(step: Step, seen = new Set<Step>(), done: Step[] = []): Step[] {
  seen.add(step);
  for (const next of successors(step)) if (!seen.has(next)) postorder(next, seen, done);
  done.push(step);
  return done;
}

function commonDominator(first: Place, second: Place): Place {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.order > b.order) a = a.dominator!;
    else b = b.dominator!;
  }
  return a;
}
