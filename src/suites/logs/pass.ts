import type { Ignorable, State } from "./fields.ts";
import { Follower, type Outcome } from "./follower.ts";
import type { Layout } from "./layout.ts";
import { Matcher, type Timing } from "./matcher.ts";
import { isAlive, type LoggedMachine } from "./program.ts";
import { begin, type Start } from "./start.ts";
import { Stepper } from "./stepper.ts";

export interface Subject {
  readonly machine: LoggedMachine;
  /** The address after a CP/M program. */
  readonly programEnd: number;
  readonly ignored: readonly Ignorable[];
}

export interface Reading {
  readonly layout: Layout;
  readonly timing: Timing;
  readonly start: Start;
  /** States that come before the program's first, such as a jump from address 0. */
  readonly prelude: number;
}

/** One reading of a log, state by state. */
export class Pass {
  readonly reading: Reading;
  readonly follower: Follower;
  /** States that agreed, not counting the first, which is taken on trust. */
  agreed = 0;
  states = 0;
  outcome: Outcome | "misplaced" = "skipped";

  constructor({ machine, programEnd, ignored }: Subject, reading: Reading) {
    const stepper = new Stepper(machine);
    this.reading = reading;
    this.follower = new Follower(stepper, new Matcher(stepper, reading.layout, reading.timing, ignored), programEnd);
  }

  /** Returns whether to go on. */
  take(log: State, line: number): boolean {
    const { reading, follower } = this;
    const index = this.states++ - reading.prelude;
    if (index === 0) this.outcome = begin(follower, log, reading.start) ? "skipped" : "misplaced";
    else if (index > 0) this.outcome = reading.layout.stride > 1 ? this.leap(log) : follower.follow(log, line);
    if (this.outcome !== "agrees") return this.outcome === "skipped";
    this.agreed++;
    return true;
  }

  /** Between the lines of a log that shows only some instructions, the machine runs as it would by itself. */
  private leap(log: State): Outcome {
    const { stepper, matcher } = this.follower;
    const { cpu, machine } = stepper;
    const target = cpu.instructions + this.reading.layout.stride;
    while (cpu.instructions < target && isAlive(machine)) {
      matcher.ranAt = cpu.pc;
      machine.runUntil(cpu.cycles + Math.max(1, 4 * (target - cpu.instructions - 1)));
    }
    stepper.capture();
    return matcher.registersMatch(log) && matcher.pcMatches(log) ? this.follower.accept(log) : "differs";
  }
}
