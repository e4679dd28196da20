import type { Cpu } from "../engine/cpu.ts";
import type { Trap } from "./runner.ts";

/** Counts a trap's hits. Only every so many need be heard. */
export interface Counter {
  hits: number;
  readonly every: number;
}

export type Counters = ReadonlyMap<Trap, Counter>;

const PLENTY = 2 ** 31 - 1;

/** Lets compiled code count the hits that would stop nothing. */
export class Allowances {
  private readonly left: Int32Array;
  private readonly granted: number[] = [];
  private indices = new Map<Trap, number>();
  private counters: Counters = new Map();

  constructor(cpu: Cpu) {
    this.left = cpu.allowances;
  }

  shareAmong(traps: readonly Trap[]): void {
    const counted = traps.filter(({ every = 1 }) => every > 1).slice(0, this.left.length - 1);
    this.indices = new Map(counted.map((trap, index) => [trap, index + 1]));
  }

  indexOf(trap: Trap): number {
    return this.indices.get(trap) ?? 0;
  }

  /** During `run`, a hit passes unheard only if its counter can spare it. Afterwards they all do. */
  countDuring(counters: Counters, run: () => void): void {
    this.counters = counters;
    this.left[0] = 0;
    for (const trap of this.indices.keys()) this.grant(trap);
    run();
    for (const trap of this.indices.keys()) this.collect(trap);
    this.left.fill(PLENTY, 0, this.indices.size + 1);
  }

  grant(trap: Trap): void {
    const [index, counter] = [this.indices.get(trap), this.counters.get(trap)];
    const spare = counter ? counter.every - 1 - (counter.hits % counter.every) : 0;
    if (index) this.left[index] = this.granted[index] = Math.min(spare, PLENTY);
  }

  /** Adds to a trap's counter what has passed unheard since the grant. */
  collect(trap: Trap): void {
    const [index, counter] = [this.indices.get(trap), this.counters.get(trap)];
    if (index && counter) counter.hits += this.granted[index]! - this.left[index]!;
  }
}
