import { and, less, sub } from "../cpu/value.ts";
import { ALWAYS, type Filter } from "../engine/probe.ts";

/** The filter of a trap on some home addresses, given the judge of its condition. */
export function filterOf(
  places: ReadonlySet<number>,
  allowance: number,
  judge: Filter["judge"] = () => ALWAYS,
): Filter {
  const homes = Uint16Array.from(places).sort();
  const [first, size] = [homes[0]!, homes.at(-1)! - homes[0]! + 1];
  const covers: Filter["covers"] = (home) => {
    const isKnown = typeof home === "number";
    // Below the first, the offset wraps to more than any size.
    const maybe = isKnown ? Number(places.has(home)) : less(and(sub(home, first), 0x1ffff), size);
    return { maybe, surely: isKnown || size === homes.length ? maybe : 0 };
  };
  return { covers, judge, allowance };
}
