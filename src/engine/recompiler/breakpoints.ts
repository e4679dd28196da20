import { add, type Expression, less, shr, sub, times, type Value } from "../../cpu/value.ts";
import type { Moment, Time } from "../probe.ts";
import type { Code } from "../wasm/code.ts";
import { type Counts, countsOf, type Hit, hitsOf, needsHandler, spend } from "./filters.ts";
import type { Instruction, Program } from "./program.ts";
import { spell } from "./spelling.ts";

/** All times here count from the start of the path. */
type Elapsed = Readonly<Record<keyof Time, number>>;

interface Surroundings {
  readonly code: Code;
  readonly program: Program;
  moment(earliest: Time, latest?: Time): Moment;
  abandon(): void;
}

/** A breakpoint on a range is judged for this long at once, and leaves any doubt to the interpreter. */
const WINDOW_CYCLES = 128;

/** The breakpoints that one path through a region has got past. */
export class PassedBreakpoints {
  /** Each one's hits, were it to come again and again for so much longer. */
  private readonly repeats: readonly ((longer: Time) => Hit[])[];
  /** What is still to be taken from each allowance. */
  private readonly owed: ReadonlyMap<number, Value>;
  /** A range need not be checked again until something in the check changes. */
  private readonly lastCheck: { readonly spelling: string; readonly counts: Counts } | undefined;

  constructor(
    repeats: PassedBreakpoints["repeats"] = [],
    owed: PassedBreakpoints["owed"] = new Map(),
    lastCheck?: PassedBreakpoints["lastCheck"],
  ) {
    this.repeats = repeats;
    this.owed = owed;
    this.lastCheck = lastCheck;
  }

  /** Emits the check of an instruction's breakpoint, if it has one. The result holds once the instruction is done. */
  pass({ code, program, moment, abandon }: Surroundings, instruction: Instruction, now: Elapsed): PassedBreakpoints {
    const { address, next, opcode, filters } = instruction;
    if (!filters) return this;
    const judge = (cpu: Moment) => hitsOf(filters, cpu, program.memory.home(address), opcode.code);
    const windowEnd = now.cycles | (WINDOW_CYCLES - 1);
    const hits = program.hasBreakpoint(next)
      ? judge(moment({ cycles: 0, instructions: 0 }, { cycles: windowEnd, instructions: windowEnd }))
      : judge(moment(now));

    const check = needsHandler(hits);
    const spelling = spell(check);
    let counts = this.lastCheck?.spelling === spelling && this.lastCheck.counts;
    if (!counts) {
      code.ifLazily(check, abandon);
      counts = countsOf(hits).map(([allowance, count]) => [allowance, code.hold(count)]);
    }
    const owed = new Map(this.owed);
    for (const [allowance, count] of counts) owed.set(allowance, code.hold(add(owed.get(allowance) ?? 0, count)));
    const repeat = ({ cycles, instructions }: Time) =>
      judge(moment(now, { cycles: add(now.cycles, cycles), instructions: add(now.instructions, instructions) }));
    return new PassedBreakpoints([...this.repeats, repeat], owed, { spelling, counts });
  }

  afterEffect(): PassedBreakpoints {
    return this.lastCheck?.spelling.includes("[") ? new PassedBreakpoints(this.repeats, this.owed) : this;
  }

  /**
   * For a path that is a lap of a waiting loop: lets up to `most` more laps get past, and gives how many did.
   * A condition on the time may change on the way, so a failure halves the next try and a success doubles it.
   */
  passLaps(code: Code, most: Value, lap: Elapsed, halvings: Expression): Value {
    if (this.repeats.length === 0) return code.hold(most);
    const laps = code.newVariable();
    code.assign(laps, shr(most, halvings));
    const longer = { cycles: times(laps, lap.cycles), instructions: times(laps, lap.instructions) };
    const hits = this.repeats.flatMap((repeat) => repeat(longer));
    code.block((done) => {
      for (const hit of hits) {
        code.ifLazily(needsHandler([hit], longer.instructions), () => {
          code.assignAll([laps, halvings], [0, add(halvings, less(0, laps))]);
          code.branch(done);
        });
      }
      const counts: Counts = countsOf(hits).map(([allowance, count]) => [allowance, times(laps, count)]);
      spend(code, counts);
      code.assign(halvings, sub(halvings, less(0, halvings)));
    });
    return laps;
  }

  settle(code: Code): void {
    spend(code, [...this.owed]);
  }
}
