import type { Snapshot } from "../machine/machine.ts";

/** A snapshot, and its place in the log of events. */
export interface Checkpoint {
  readonly snapshot: Snapshot;
  readonly eventsApplied: number;
}

/** About four seconds of a 2 MHz machine, which the engine runs again in a millisecond or so. */
const FIRST_SPACING_CYCLES = 2 ** 23;
const MOST_RAM_BYTES = 16 * 2 ** 20;

/** Evenly spaced checkpoints in bounded memory: when there are too many, every other one goes. */
export class Checkpoints {
  private spaced: Checkpoint[];
  private spacing = FIRST_SPACING_CYCLES;
  /** One more, just before the latest seek, because the next seek is usually close by. */
  private nearby: Checkpoint | undefined;

  constructor(first: Checkpoint) {
    this.spaced = [first];
  }

  get first(): Checkpoint {
    return this.spaced[0]!;
  }

  /** The cycle at which the next one should be added. */
  get due(): number {
    return this.spaced.at(-1)!.snapshot.cpu.cycles + this.spacing;
  }

  add(checkpoint: Checkpoint): void {
    this.spaced.push(checkpoint);
    if (this.spaced.length * checkpoint.snapshot.ram.length <= MOST_RAM_BYTES) return;
    this.spaced = this.spaced.filter((_, index) => index % 2 === 0);
    this.spacing *= 2;
  }

  keepNearby(checkpoint: Checkpoint): void {
    this.nearby = checkpoint;
  }

  /** The latest that passes a test of being early enough, or else the first. */
  latest(isEarlyEnough: (snapshot: Snapshot) => boolean): Checkpoint {
    const { nearby } = this;
    const spaced = this.spaced.findLast(({ snapshot }) => isEarlyEnough(snapshot)) ?? this.first;
    const isBetter = nearby && nearby.snapshot.cpu.cycles > spaced.snapshot.cpu.cycles;
    return isBetter && isEarlyEnough(nearby.snapshot) ? nearby : spaced;
  }

  dropAfter(cycle: number): void {
    while (this.spaced.at(-1)!.snapshot.cpu.cycles > cycle) this.spaced.pop();
    if (this.nearby && this.nearby.snapshot.cpu.cycles > cycle) this.nearby = undefined;
  }
}
