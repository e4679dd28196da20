import { add, type Value } from "../../cpu/value.ts";
import type { Moment, Time } from "../probe.ts";
import type { Code } from "../wasm/code.ts";
import { type Access, countsOf, type Hit, hitsOf, hitsOfAccess, isDecided, needsHandler, spend } from "./filters.ts";
import type { Instruction, Program } from "./program.ts";
import { spell } from "./spelling.ts";

/** All times here count from the start of the path. */
export type Elapsed = Readonly<Record<keyof Time, number>>;

/** An instruction's hits, were it to come again so much later, or at any time between two such delays. */
export type Repeat = (soonest: Time, last?: Time) => Hit[];

interface Surroundings {
  readonly code: Code;
  readonly program: Program;
  moment(earliest: Time, latest?: Time): Moment;
  abandon(): void;
}

/** A breakpoint on a range is checked for this long at once, and leaves any doubt to the interpreter. */
const WINDOW_CYCLES = 128;

/** The breakpoints and watched reads that one path through a region has got past. */
export class PassedBreakpoints {
  readonly repeats: readonly Repeat[];
  /** What is still to be taken from each allowance. */
  private readonly owed: ReadonlyMap<number, Value>;
  /** The last one's check and counts, by their spelling. A range need not repeat those that have not changed. */
  private readonly done: ReadonlyMap<string, Value>;

  constructor(
    repeats: readonly Repeat[] = [],
    owed: PassedBreakpoints["owed"] = new Map(),
    done: PassedBreakpoints["done"] = new Map(),
  ) {
    this.repeats = repeats;
    this.owed = owed;
    this.done = done;
  }

  /** Emits the check of an instruction's breakpoint, if it has one. The result holds once the instruction is done. */
  pass(around: Surroundings, { address, next, opcode, filters }: Instruction, now: Elapsed): PassedBreakpoints {
    if (!filters) return this;
    const { program, moment } = around;
    const judge = (earliest: Time, latest?: Time) =>
      hitsOf(filters, moment(earliest, latest), program.memory.home(address), opcode.code);
    return this.check(around, program.hasBreakpoint(next) ? overWindow(judge, now) : judge(now), judge, now);
  }

  /** The same for an instruction's read, since a waiting loop may be watched that way too. */
  passRead(around: Surroundings, read: Access, now: Elapsed): PassedBreakpoints {
    const judge = (earliest: Time, latest?: Time) =>
      hitsOfAccess(around.program.probe.readFilters!, around.moment(earliest, latest), read);
    const hits = judge(now);
    return hits.length === 0 ? this : this.check(around, hits, judge, now);
  }

  private check({ code, abandon }: Surroundings, hits: readonly Hit[], judge: Repeat, now: Elapsed): PassedBreakpoints {
    const done = new Map<string, Value>();
    const once = (value: Value, emit: () => Value) => {
      const spelling = spell(value);
      done.set(spelling, this.done.get(spelling) ?? emit());
      return done.get(spelling)!;
    };
    const check = needsHandler(hits);
    once(check, () => {
      code.ifLazily(check, abandon);
      return 0;
    });
    const owed = new Map(this.owed);
    for (const [allowance, count] of countsOf(hits)) {
      const held = once(count, () => code.hold(count));
      owed.set(allowance, code.hold(add(owed.get(allowance) ?? 0, held)));
    }
    const repeat: Repeat = (soonest, last) => judge(later(now, soonest), last && later(now, last));
    return new PassedBreakpoints([...this.repeats, repeat], owed, done);
  }

  afterEffect(): PassedBreakpoints {
    if (this.done.size === 0) return this;
    const unaffected = [...this.done].filter(([spelling]) => !spelling.includes("["));
    return new PassedBreakpoints(this.repeats, this.owed, new Map(unaffected));
  }

  settle(code: Code): void {
    spend(code, [...this.owed]);
  }
}

const later = (time: Time, delay: Time): Time => ({
  cycles: add(time.cycles, delay.cycles),
  instructions: add(time.instructions, delay.instructions),
});

/** Hits that are checked alike all through a window, but counted exactly where that can be done. */
function overWindow(judge: Repeat, now: Elapsed): Hit[] {
  const end = now.cycles | (WINDOW_CYCLES - 1);
  const hits = judge({ cycles: 0, instructions: 0 }, { cycles: end, instructions: end });
  if (hits.every((hit) => hit.allowance === 0 || isDecided(hit))) return hits;
  return judge(now).map((exact, index) => {
    const hit = hits[index]!;
    return isDecided(exact) ? { ...hit, surely: hit.maybe, count: exact.surely } : hit;
  });
}
