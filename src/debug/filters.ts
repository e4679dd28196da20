import { and, less, or, type Value } from "../cpu/value.ts";
import type { Filter } from "../engine/probe.ts";

interface Watch {
  /** Home addresses. */
  readonly places: ReadonlySet<number> | undefined;
  readonly filter: Filter | undefined;
}

/** The one filter for several traps: it passes what any of them may spring on. */
export function anyOf(watches: readonly Watch[]): Filter | undefined {
  if (!watches.some(({ filter }) => filter)) return undefined;
  const sorted = watches.map(({ places = [], filter }) => ({ homes: Uint16Array.from(places).sort(), filter }));
  return (cpu, home, value) =>
    sorted.reduce<Value>((any, { homes, filter }) => {
      const covers = and(less(homes[0]! - 1, home), less(home, homes.at(-1)! + 1));
      return or(any, and(covers, filter?.(cpu, home, value) ?? 1));
    }, 0);
}
