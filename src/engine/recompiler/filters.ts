/** Compiles a probe's filters: which hits need its handler, and which are only counted. */
import { and, byte, entry, highByte, less, not, or, sub, type Value, variable } from "../../cpu/value.ts";
import { FILTER_SIGNATURE } from "../interpreter/functions.ts";
import { IN_MEMORY } from "../interpreter/instruction.ts";
import { ALLOWANCES } from "../layout.ts";
import { clockOf, momentOf, TOTAL_READS } from "../moment.ts";
import type { Filter, FilterList, Moment, Verdict } from "../probe.ts";
import { readField } from "../translation.ts";
import { Code } from "../wasm/code.ts";
import type { Program } from "./program.ts";
import { MOST_STEPS } from "./region.ts";
import { spell } from "./spelling.ts";

export interface Hit extends Verdict, Pick<Filter, "allowance"> {
  /** How many hits it stands for, if that is not just `surely`. */
  readonly count?: Value;
}

/** How much to take from each allowance. */
export type Counts = readonly (readonly [allowance: number, count: Value])[];

/** Counts are taken only at the end of a path through a region, so an allowance must cover the longest. */
const RESERVE = MOST_STEPS + 1;

const left = (allowance: number) => entry(ALLOWANCES + 4 * allowance, 0, 4);

const ALWAYS: Verdict = { maybe: 1, surely: 1 };
const NEVER: Verdict = { maybe: 0, surely: 0 };

export const isDecided = ({ maybe, surely }: Verdict): boolean => maybe === surely;

function joined(join: typeof and, a: Verdict, b: Verdict): Verdict {
  const maybe = join(a.maybe, b.maybe);
  return { maybe, surely: isDecided(a) && isDecided(b) ? maybe : join(a.surely, b.surely) };
}

function covers({ homes }: Filter, home: Value): Verdict {
  const [first, size] = [homes[0]!, homes.at(-1)! - homes[0]! + 1];
  // Below the first, the offset wraps to more than any size.
  const isWithin = less(and(sub(home, first), 0x1ffff), size);
  if (size === homes.length) return { maybe: isWithin, surely: isWithin };
  if (typeof home !== "number") return { maybe: isWithin, surely: 0 };
  return homes.includes(home) ? ALWAYS : NEVER;
}

export function hitsOf(filters: readonly Filter[], cpu: Moment, home: Value, value: Value): Hit[] {
  return filters.flatMap((filter) => {
    const { judge = () => ALWAYS, allowance } = filter;
    const covered = covers(filter, home);
    return covered.maybe === 0 ? [] : { ...joined(and, covered, judge(cpu, home, value)), allowance };
  });
}

export interface Access {
  /** One for each byte. */
  readonly homes: readonly Value[];
  readonly value: Value;
  /** Whether one of the filters is known to cover one of the bytes. */
  readonly isWatched?: boolean;
}

/** A read or a write is one hit, whichever of its bytes springs a filter. */
export function hitsOfAccess(filters: readonly Filter[], cpu: Moment, { homes, value, isWatched }: Access): Hit[] {
  const [first, second] = homes as [Value, Value?];
  return filters.flatMap((filter) => {
    const { judge = () => ALWAYS, allowance } = filter;
    const bytes = homes.map((home) => covers(filter, home));
    const covered = isWatched && filters.length === 1 ? ALWAYS : bytes.reduce((a, b) => joined(or, a, b));
    if (covered.maybe === 0) return [];
    const low = judge(cpu, first, byte(value));
    const high = second === undefined ? low : judge(cpu, second, highByte(value));
    const isAlike = spell(low.maybe) === spell(high.maybe) && spell(low.surely) === spell(high.surely);
    const each = () => joined(or, joined(and, low, bytes[0]!), joined(and, high, bytes[1]!));
    return { ...(isAlike ? joined(and, covered, low) : each()), allowance };
  });
}

/** Whether any of these may be a hit that cannot pass unheard, with `more` such hits to follow. */
export function needsHandler(hits: readonly Hit[], more: Value = 0): Value {
  return hits.reduce<Value>((any, hit) => {
    const isSpent = less(sub(left(hit.allowance), more), RESERVE);
    const cannotCount = hit.allowance === 0 || isDecided(hit) ? 0 : not(hit.surely);
    return or(any, and(hit.maybe, or(isSpent, cannotCount)));
  }, 0);
}

export const countsOf = (hits: readonly Hit[]): Counts =>
  hits.flatMap(({ allowance, surely, count = surely }) =>
    allowance && count !== 0 ? [[allowance, count] as const] : [],
  );

export function spend(code: Code, counts: Counts): void {
  for (const [allowance, count] of counts) code.store(ALLOWANCES + 4 * allowance, 0, 4, sub(left(allowance), count));
}

/** A list of filters as a function of its own, for the interpreter to call. Regions have them inline. */
export function emitFilters(program: Program, list: FilterList): Uint8Array {
  const code = new Code(FILTER_SIGNATURE.parameters, TOTAL_READS);
  const now = clockOf(
    code,
    { budget: readField("budget"), executed: readField("executed") },
    { cycles: 0, instructions: 0 },
  );
  const cpu = momentOf(IN_MEMORY, readField("pc", 0xffff), program.wiring, now);
  const [home, value, nextHome] = [variable(0, 0xffff), variable(1, 0xffff), variable(2)];
  const filters = program.probe[list]!;
  const hits =
    list === "writeFilters"
      ? hitsOfAccess(filters, cpu, { homes: [home, nextHome], value })
      : hitsOf(filters, cpu, home, value);
  for (const hit of hits) code.ifLazily(needsHandler([hit]), () => code.return(1));
  spend(code, countsOf(hits));
  code.return(0);
  return code.finish();
}
