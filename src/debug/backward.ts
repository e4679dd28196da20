import type { Breakpoint } from "./breakpoints.ts";
import type { Call } from "./call-stack.ts";
import type { BackwardMove, Journey, Stop } from "./moves.ts";
import { lookBack } from "./recent.ts";
import type { Hit, Runner, Trap } from "./runner.ts";

/** A stretch of a move. It yields when its cycles are spent. */
type Leg<Result> = Generator<void, Result, void>;

export class BackwardJourney implements Journey {
  progress = 0;
  private readonly runner: Runner;
  private readonly legs: Leg<Stop>;
  private allowance = 0;

  constructor(runner: Runner, breakpoints: ReadonlySet<Breakpoint>, move: BackwardMove) {
    this.runner = runner;
    this.legs = this.make(move, [...breakpoints]);
  }

  advance(cycles: number): Stop {
    this.allowance = cycles;
    return this.legs.next().value ?? { reason: "limit" };
  }

  private *make(move: BackwardMove, breakpoints: Breakpoint[]): Leg<Stop> {
    if (move === "stepBack") return this.stepBack();
    if (move === "stepBackOver") return yield* this.stepBackOver();
    if (move === "stepBackOut") return yield* this.goToCall(lookBack(this.runner).calls[0]);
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
  private *stepBackOver(): Leg<Stop> {
    for (;;) {
      const { ended, calls } = lookBack(this.runner);
      const isEntering = calls[0]?.instruction === this.runner.cpu.instructions - 1;
      const [call] = isEntering ? [] : ended;
      const stop = call ? yield* this.goToCall(call) : this.stepBack();
      if (!call?.interrupt) return stop;
    }
  }

  private *goToCall(call: Call | undefined): Leg<Stop> {
    if (!call) return { reason: "start" };
    const { cpu } = this.runner;
    const when = () => cpu.sp === ((call.slot + 2) & 0xffff);
    const trap: Trap = { on: "execute", range: [call.from, call.from], when };
    const instruction = call.instruction ?? (yield* this.search([trap]))?.instruction;
    if (instruction === undefined) return this.goToStart();
    this.runner.revisit(instruction);
    return { reason: "arrived" };
  }

  private *reverseContinue(breakpoints: Breakpoint[]): Leg<Stop> {
    const hit = breakpoints.length > 0 ? yield* this.search(breakpoints) : undefined;
    if (!hit) return this.goToStart();
    this.runner.revisit(hit.instruction);
    return { reason: "breakpoint", breakpoint: hit.trap as Breakpoint, address: hit.address, value: hit.value };
  }

  private *lastWrite(address: number): Leg<Stop> {
    const { timeline, cpu } = this.runner;
    const { now } = timeline;
    const edit = timeline.events
      .filter((event) => "address" in event)
      .findLast((event) => event.cycle <= now && cpu.home(event.address) === cpu.home(address));
    const hit = yield* this.search([{ on: "write", range: [address, address] }], edit?.cycle);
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

  /** Finds the latest hit, without moving: runs each stretch between checkpoints again, the latest first. */
  private *search(traps: readonly (Trap & { every?: number })[], since = 0): Leg<Hit | undefined> {
    const { runner } = this;
    const { timeline } = runner;
    const { now } = timeline;
    const earliest = Math.max(since, timeline.start);
    const tallies = new Map(traps.map((trap) => [trap as Trap, new Tally(trap.every ?? 1)]));
    for (let end = now; end > earliest; ) {
      const start = Math.max(
        earliest,
        timeline.shortcut(({ cycles }) => cycles < end),
      );
      timeline.aside(() => {
        timeline.seek(start);
        runner.run(end, traps, (hit) => tallies.get(hit.trap)!.add(hit));
      });
      const found = [...tallies.values()].flatMap((tally) => tally.settle() ?? []);
      if (found.length > 0) return found.reduce((latest, hit) => (hit.instruction > latest.instruction ? hit : latest));
      this.progress = (now - start) / (now - earliest);
      this.allowance -= end - start;
      end = start;
      if (this.allowance <= 0) yield;
    }
    return undefined;
  }
}

/** Counts one trap's hits back from the present, though each stretch delivers them forwards. */
class Tally {
  private wanted: number;
  private latest: Hit[] = [];

  constructor(wanted: number) {
    this.wanted = wanted;
  }

  add(hit: Hit): false {
    const { latest, wanted } = this;
    if (latest.at(-1)?.instruction !== hit.instruction) latest.push(hit);
    if (latest.length > 2 * wanted + 1000) this.latest = latest.slice(-wanted);
    return false;
  }

  /** Ends a stretch, and gives the wanted hit if it was in it. */
  settle(): Hit | undefined {
    const hit = this.latest.at(-this.wanted);
    this.wanted -= this.latest.length;
    this.latest = [];
    return hit;
  }
}
