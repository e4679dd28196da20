import { and, less, type Value } from "../cpu/value.ts";
import type { Filter } from "../engine/probe.ts";

const ALWAYS = { maybe: 1, surely: 1 };

/** The filter of a trap on some home addresses, given that of its condition. */
export function filterOf(
  places: ReadonlySet<number>,
  allowance: number,
  judge: Filter["judge"] = () => ALWAYS,
): Filter {
  const homes = Uint16Array.from(places).sort();
  const [first, last] = [homes[0]!, homes.at(-1)!];
  const hasGaps = last - first >= homes.length;
  return {
    allowance,
    judge(cpu, home, value) {
      const isKnown = typeof home === "number";
      const covers: Value = isKnown ? Number(places.has(home)) : and(less(first - 1, home), less(home, last + 1));
      if (covers === 0) return { maybe: 0, surely: 0 };
      const verdict = judge(cpu, home, value);
      const maybe = and(verdict.maybe, covers);
      if (hasGaps && !isKnown) return { maybe, surely: 0 };
      return { maybe, surely: verdict.surely === verdict.maybe ? maybe : and(verdict.surely, covers) };
    },
  };
}
