import type { Breakpoint } from "./breakpoints.ts";
import type { Call } from "./call-stack.ts";
import type { BackwardMove, Journey, Stop } from "./moves.ts";
import { lookBack } from "./recent.ts";
import type { Runner } from "./runner.ts";
import { innermostCall, latestHit, pushTo, type Search } from "./search.ts";

export class BackwardJourney implements Journey {
  progress = 0;
  private readonly runner: Runner;
  private readonly search: Search<Stop>;

  constructor(runner: Runner, breakpoints: ReadonlySet<Breakpoint>, move: BackwardMove) {
    this.runner = runner;
    this.search = this.make(move, [...breakpoints]);
  }

  advance(cycles: number): Stop {
    let spent = 0;
    do {
      const { done, value } = this.search.next();
      if (done) return value;
      this.progress = value.progress;
      spent += value.cycles;
    } while (spent < cycles);
    return { reason: "limit" };
  }

  private *make(move: BackwardMove, breakpoints: Breakpoint[]): Search<Stop> {
    if (move === "stepBack") return this.stepBack();
    if (move === "stepBackOver") return yield* this.stepBackOver();
    if (move === "stepBackOut") return yield* this.goToCall(yield* innermostCall(this.runner));
    if (move === "reverseContinue") return yield* this.reverseContinue(breakpoints);
    return yield* this.lastWrite(move.lastWriteTo);
  }

  private stepBack(): Stop {
    const { timeline, cpu } = this.runner;
    if (cpu.instructions === timeline.origin.cpu.instructions) return this.goToStart();
    this.runner.revisit(cpu.instructions - 1);
    return { reason: "arrived" };
  }

  /** Goes to the previous instruction of this routine, over a routine that it called and any interrupts. */
  private *stepBackOver(): Search<Stop> {
    for (;;) {
      const { ended, calls } = lookBack(this.runner);
      const isEntering = calls[0]?.instruction === this.runner.cpu.instructions - 1;
      const [call] = isEntering ? [] : ended;
      const stop = call ? yield* this.goToCall(call) : this.stepBack();
      if (!call?.interrupt) return stop;
    }
  }

  private *goToCall(call: Call | undefined): Search<Stop> {
    if (!call) return { reason: "start" };
    const { runner } = this;
    const instruction = call.instruction ?? (yield* latestHit(runner, [pushTo(runner, call.slot)]))?.instruction;
    if (instruction === undefined) return this.goToStart();
    this.runner.revisit(instruction);
    return { reason: "arrived" };
  }

  private *reverseContinue(breakpoints: Breakpoint[]): Search<Stop> {
    const hit = breakpoints.length > 0 ? yield* latestHit(this.runner, breakpoints) : undefined;
    if (!hit) return this.goToStart();
    this.runner.revisit(hit.instruction);
    return { reason: "breakpoint", breakpoint: hit.trap as Breakpoint, address: hit.address, value: hit.value };
  }

  private *lastWrite(address: number): Search<Stop> {
    const { timeline, cpu } = this.runner;
    const { now } = timeline;
    const edit = timeline.events
      .filter((event) => "address" in event)
      .findLast((event) => event.cycle <= now && cpu.home(event.address) === cpu.home(address));
    const hit = yield* latestHit(this.runner, [{ on: "write", range: [address, address] }], { since: edit?.cycle });
    if (hit) {
      this.runner.revisit(hit.instruction);
      return { reason: "written", address, value: hit.value };
    }
    if (!edit) return { reason: "unwritten", address };
    timeline.seek(edit.cycle);
    return { reason: "edited", address, value: edit.value };
  }

  private goToStart(): Stop {
    this.runner.timeline.seek(this.runner.timeline.start);
    return { reason: "start" };
  }
}
