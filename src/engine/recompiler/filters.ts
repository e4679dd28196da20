/** Compiles a probe's filters: which hits need its handler, and which are only counted. */
import {
  and,
  byte,
  entry,
  equal,
  highByte,
  less,
  not,
  onlyIf,
  or,
  sub,
  type Value,
  variable,
  xor,
} from "../../cpu/value.ts";
import { FILTER_SIGNATURE } from "../interpreter/functions.ts";
import { IN_MEMORY } from "../interpreter/instruction.ts";
import { homeOf } from "../interpreter/memory.ts";
import { ALLOWANCES, GUARDS, Guard } from "../layout.ts";
import { momentOf, TOTAL_READS, timeOf } from "../moment.ts";
import { ALWAYS, type Filter, type FilterList, type Moment, type Verdict } from "../probe.ts";
import { readField } from "../translation.ts";
import { Code } from "../wasm/code.ts";
import type { Program } from "./program.ts";
import { MOST_STEPS } from "./region.ts";
import { spell } from "./spelling.ts";

export type Hit = Verdict & Pick<Filter, "allowance">;

/** How much to take from each allowance. */
export type Counts = readonly (readonly [allowance: number, count: Value])[];

/** Counts are taken only at the end of a path through a region, so an allowance must cover the longest. */
const RESERVE = MOST_STEPS + 1;

const left = (allowance: number) => entry(ALLOWANCES + 4 * allowance, 0, 4);

const isDecided = ({ maybe, surely }: Verdict) => maybe === surely;

function joined(join: typeof and, a: Verdict, b: Verdict): Verdict {
  const maybe = join(a.maybe, b.maybe);
  return { maybe, surely: isDecided(a) && isDecided(b) ? maybe : join(a.surely, b.surely) };
}

export function hitsOf(filters: readonly Filter[], cpu: Moment, home: Value, value: Value): Hit[] {
  return filters.flatMap(({ covers, judge, allowance }) => {
    const covered = covers(home);
    return covered.maybe === 0 ? [] : { ...joined(and, judge(cpu, home, value), covered), allowance };
  });
}

/** A write is one hit, whichever of its bytes springs a filter. `isWatched` says that the probe lists one of them. */
export function hitsOfWrite(
  { probe, wiring }: Program,
  cpu: Moment,
  homes: Value[],
  value: Value,
  isWatched = false,
): Hit[] {
  const [first, second] = homes as [Value, Value?];
  // By the second byte, the first is in memory.
  const peek = (address: Value) => {
    const isNew = and(equal(homeOf(address, wiring), first), not(and(entry(GUARDS, first, 1), Guard.rom)));
    return xor(cpu.peek(address), onlyIf(isNew, xor(cpu.peek(address), byte(value))));
  };
  return probe.writeFilters!.map(({ covers, judge, allowance }, _, all) => {
    const places = homes.map(covers);
    const low = judge(cpu, first, byte(value));
    const high = second === undefined ? low : judge({ ...cpu, peek }, second, highByte(value));
    if (spell(low.maybe) !== spell(high.maybe) || spell(low.surely) !== spell(high.surely)) {
      return { ...joined(or, joined(and, low, places[0]!), joined(and, high, places[1]!)), allowance };
    }
    const covered = isWatched && all.length === 1 ? ALWAYS : places.reduce((a, b) => joined(or, a, b));
    return { ...joined(and, low, covered), allowance };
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
  hits.flatMap(({ allowance, surely }) => (allowance === 0 || surely === 0 ? [] : [[allowance, surely] as const]));

export function spend(code: Code, counts: Counts): void {
  for (const [allowance, count] of counts) code.store(ALLOWANCES + 4 * allowance, 0, 4, sub(left(allowance), count));
}

/** A list of filters as a function of its own, for the interpreter to call. Regions have them inline. */
export function emitFilters(program: Program, list: FilterList): Uint8Array {
  const code = new Code(FILTER_SIGNATURE.parameters, TOTAL_READS);
  const now = timeOf(
    code,
    { budget: readField("budget"), executed: readField("executed") },
    { cycles: 0, instructions: 0 },
  );
  const cpu = momentOf(IN_MEMORY, readField("pc", 0xffff), program.wiring, now);
  const [home, value, nextHome] = [variable(0, 0xffff), variable(1, 0xffff), variable(2)];
  const hits =
    list === "writeFilters"
      ? hitsOfWrite(program, cpu, [home, nextHome], value)
      : hitsOf(program.probe[list]!, cpu, home, value);
  for (const hit of hits) code.ifLazily(needsHandler([hit]), () => code.return(1));
  spend(code, countsOf(hits));
  code.return(0);
  return code.finish();
}
