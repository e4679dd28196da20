/**
 * Keeps our CPU in step with a log. From one state to the next is nearly always one instruction. When that does not
 * fit, the other things that a correct emulator may do between two lines are tried, and only then is it a difference.
 */
import { CYCLES_PER_FRAME, frameEnd, framesAt } from "../../arcade/beam.ts";
import type { CpmInput } from "../../cpm/machine.ts";
import { PROGRAM_START } from "../../cpm/systems.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import type { TimedEvent } from "../../timeline/events.ts";
import { REGISTER_FIELDS, Slot, type State } from "./fields.ts";
import type { Matcher } from "./matcher.ts";
import { Notes } from "./notes.ts";
import type { Stepper } from "./stepper.ts";
import { BDOS, LONGEST_WAIT_CYCLES, type Route, Walker } from "./walker.ts";

const ROUTES = ["I", "HI", "IH", "HHI", "IHH", "HHHI", "IHHH", "HHHHI", "IHHHH"];
const INTERRUPT_ROUTES = ["R", "IR", "RI", "HRI", "IHR", "RHI", "IRH", "HHRI", "IHHR", "RH"];
const INSTRUCTION_FIRST = ["IR", ...INTERRUPT_ROUTES.filter((route) => route !== "IR")];
const EVERY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);
const VECTORS = [1, 2, 7, 0, 3, 4, 5, 6];
const VECTORS_END = 0x44;

const WATCHDOG_CYCLES = 254 * CYCLES_PER_FRAME;
const MOST_EDITS = 100_000;
const DATA_FIELDS = [...REGISTER_FIELDS.filter((field) => field !== "sp"), "f"] as const;

/** `ended`: our program has exited. `blind`: it reads a line from the keyboard, which no log shows. */
export type Outcome = "agrees" | "skipped" | "differs" | "ended" | "blind";

export class Follower {
  readonly stepper: Stepper;
  readonly matcher: Matcher;
  readonly walker: Walker;
  readonly notes = new Notes();
  /** What a CP/M machine was given from the log, so that the debugger can go the same way. */
  readonly edits: TimedEvent<CpmInput>[] = [];
  /** The instruction that the last state to agree followed. */
  agreedAt = 0;
  agreedCode = 0;
  /** Whether the log is running a BDOS of its own, while we wait at the return address. */
  inOwnSystem = false;

  private readonly programEnd: number;
  private interruptRoutes = INTERRUPT_ROUTES;
  private lastOutside = 0;

  constructor(stepper: Stepper, matcher: Matcher, programEnd: number) {
    this.stepper = stepper;
    this.matcher = matcher;
    this.walker = new Walker(stepper, matcher);
    this.programEnd = programEnd;
  }

  /** After `differs`, the machine is back at the last state that agreed. */
  follow(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    const { cpu } = stepper;
    if (this.inOwnSystem) return this.skipOwnSystem(log, line);
    if (!cpu.halted && !stepper.inSystem(cpu.pc)) {
      matcher.ranAt = cpu.pc;
      matcher.ranCode = stepper.nextCode;
      stepper.step(matcher.ranCode);
      stepper.capture();
      if (matcher.matches(log, true)) return this.accept(log);
      stepper.undo();
    }
    return this.search(log, line);
  }

  /** Takes the state just captured as the log's. */
  accept(log: State): "agrees" {
    const { matcher } = this;
    matcher.cyclesBefore = log[Slot.cycles]!;
    this.agreedAt = matcher.ranAt;
    this.agreedCode = matcher.ranCode;
    this.stepper.mark();
    return "agrees";
  }

  /** Changes registers now. */
  edit(change: () => void): void {
    const edits: TimedEvent<CpmInput>[] = [];
    this.walker.edit(change, edits);
    this.keepEdits(edits);
  }

  private keepEdits(edits: readonly TimedEvent<CpmInput>[]): void {
    if (this.edits.length < MOST_EDITS) this.edits.push(...edits);
  }

  /** Every way to the next state, the likeliest first. */
  *routes(log: State): Generator<Route> {
    for (const moves of ROUTES) yield { moves };
    const pc = log[Slot.pc]!;
    if (this.matcher.hasPc && pc >= VECTORS_END) return;
    for (const vector of this.matcher.hasPc
      ? VECTORS.toSorted((a, b) => +(b === pc >> 3) - +(a === pc >> 3))
      : VECTORS) {
      for (const moves of this.interruptRoutes) yield { moves, vector };
    }
  }

  private search(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    if (stepper.cpm?.status === "exited") return "ended";
    const fits = (route: Route) => this.walker.walk(route, log) && matcher.matches(log, this.isTimed(route));
    const asking: Route[] = [];
    const take = (route: Route) => (this.walker.walked.blind ? "blind" : this.take(route, log, line));

    const deadEnds: string[] = [];
    for (const route of this.routes(log)) {
      if (deadEnds.some((moves) => route.moves.startsWith(moves))) continue;
      if (fits(route)) return take(route);
      if (this.walker.walked.moves.length < route.moves.length) {
        const tried = route.moves.slice(0, this.walker.walked.moves.length + 1);
        // What can follow an interrupt depends on which it is.
        if (!this.walker.walked.moves.includes("R")) deadEnds.push(tried);
        continue;
      }
      if (!this.walker.walked.asked || !matcher.pcMatches(log)) continue;
      asking.push(route);
      for (const outside of [log[Slot.a]! & 0xff, this.lastOutside]) {
        if (fits({ ...route, outside })) return take({ ...route, outside });
      }
    }
    // The byte may have gone through another instruction before the log shows it.
    for (const route of asking) {
      for (const outside of EVERY_BYTE) if (fits({ ...route, outside })) return take({ ...route, outside });
    }
    const outcome = this.lastResort(log, line);
    if (outcome === "differs") stepper.undo();
    return outcome;
  }

  /** Emulators count the cycles of an interrupt, a halt or a call to the system in many ways, or not at all. */
  isTimed({ moves }: Route): boolean {
    if (this.stepper.cpu.halted) return false;
    return moves === "I" && (!this.stepper.inSystem(this.matcher.ranAt) || this.matcher.ranAt === BDOS + 2);
  }

  private take({ moves, outside }: Route, log: State, line: number): Outcome {
    const { stepper } = this;
    const { walked } = this.walker;
    for (const [kind, detail] of walked.notes) this.notes.add(kind, detail, line);
    this.keepEdits(walked.edits);
    this.lastOutside = outside ?? this.lastOutside;
    if (moves === "R") this.walker.owed = stepper.marked[Slot.pc]! * 0x10000 + stepper.marked[Slot.sp]!;
    if (moves === "IR" || walked.notes.some(([kind]) => kind === "owed")) this.interruptRoutes = INSTRUCTION_FIRST;
    return this.accept(log);
  }

  private lastResort(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    const { cpu, cpm } = stepper;
    stepper.undo();
    if (cpu.halted) {
      // Some emulators print a line for each idle turn.
      stepper.capture();
      return matcher.registersMatch(log) && Math.abs(log[Slot.pc]! - cpu.pc) <= 1 ? "skipped" : "differs";
    }
    if (!cpm) return this.isReset(log, line) ? this.accept(log) : "differs";

    const inProgram = !matcher.hasPc || this.inProgram(log);
    const exits = (moves: string) => this.walker.walk({ moves }, log) && cpm.status === "exited";
    // What the log does once the program is over is its system's affair, but it must have got there.
    if (exits("I") && (matcher.timing.pc !== "executed" || !inProgram || !matcher.hasPc)) return "ended";
    const returns = /^R/.test(OPCODES[matcher.ranCode & 0xff]!.operation);
    if (!inProgram && returns && exits("IH")) return "ended";

    stepper.undo();
    const popped = matcher.fields.includes("sp") && log[Slot.sp] === cpu.sp + 2;
    const enters = cpu.pc === BDOS || (matcher.timing.pc === "executed" && this.agreedAt === BDOS);
    if (!enters || inProgram || popped || log[Slot.pc]! <= BDOS + 3) return "differs";
    this.walker.finishCall(log);
    this.keepEdits(this.walker.walked.edits);
    if (this.walker.walked.blind) return "blind";
    if (cpm.status === "exited") return "ended";
    this.notes.add("own system", undefined, line);
    this.inOwnSystem = true;
    return "skipped";
  }

  private inProgram(log: State): boolean {
    return log[Slot.pc]! >= PROGRAM_START && log[Slot.pc]! < this.programEnd;
  }

  /** A real BDOS leaves the registers as it pleases. */
  private skipOwnSystem(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    const isBack = this.inProgram(log) || (matcher.timing.pc !== "executed" && matcher.pcMatches(log));
    const isBefore = matcher.timing.pc !== "executed";
    if (isBack === isBefore) this.edit(() => matcher.adopt(log, DATA_FIELDS));
    if (!isBack) {
      matcher.cyclesBefore = log[Slot.cycles]!;
      return "skipped";
    }
    this.inOwnSystem = false;
    stepper.capture();
    if (isBefore && matcher.matches(log, false)) return this.accept(log);
    stepper.mark();
    return isBefore ? "differs" : this.follow(log, line);
  }

  /** The board's watchdog bites at the end of a frame. */
  private isReset(log: State, line: number): boolean {
    const { stepper, matcher } = this;
    const { cpu } = stepper;
    const justEnded = () => cpu.cycles - frameEnd(framesAt(cpu.cycles)) < LONGEST_WAIT_CYCLES;
    if (cpu.cycles < WATCHDOG_CYCLES || !this.walker.walk({ moves: "I" }, log) || !justEnded()) return false;
    stepper.machine.apply({ reset: true, key: 0 });
    stepper.capture();
    if (!matcher.matches(log, true)) return false;
    this.notes.add("reset", undefined, line);
    return true;
  }
}
