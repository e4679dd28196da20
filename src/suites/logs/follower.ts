/**
 * Keeps our CPU in step with a log. From one state to the next is nearly always one instruction. When that does not
 * fit, the other things that a correct emulator may do between two lines are tried, and only then is it a difference.
 */
import { CYCLES_PER_FRAME, frameEnd, framesAt } from "../../arcade/beam.ts";
import { Key } from "../../cpm/console.ts";
import type { CpmInput } from "../../cpm/machine.ts";
import { PROGRAM_START } from "../../cpm/systems.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import { REGISTERS } from "../../cpu/registers.ts";
import type { TimedEvent } from "../../timeline/events.ts";
import { REGISTER_FIELDS, Slot, type State } from "./fields.ts";
import type { Matcher } from "./matcher.ts";
import { Notes } from "./notes.ts";
import { nextInterrupt } from "./program.ts";
import { codeAt, type Stepper } from "./stepper.ts";

/**
 * The ways from one state to the next. `I` is an instruction, `R` an interrupt's RST, and `H` an instruction that
 * emulators often handle apart and leave out of their logs: IN, OUT, and a call to CP/M.
 */
const ROUTES = ["I", "HI", "IH", "HHI", "IHH", "HHHI", "IHHH", "HHHHI", "IHHHH"];
const INTERRUPT_ROUTES = ["R", "IR", "RI", "HRI", "IHR", "RHI", "IRH", "HHRI", "IHHR", "RH"];
const INSTRUCTION_FIRST = ["IR", ...INTERRUPT_ROUTES.filter((route) => route !== "IR")];
const EVERY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);
const VECTORS = [1, 2, 7, 0, 3, 4, 5, 6];
const VECTORS_END = 0x44;

const [IN, OUT, LHLD, CALL_BDOS] = [0xdb, 0xd3, 0x2a, 0x0005cd];
const BDOS = 5;
const Bdos = { printCharacter: 2, printString: 9, readLine: 10 } as const;
const WATCHDOG_CYCLES = 254 * CYCLES_PER_FRAME;
const LONGEST_WAIT_CYCLES = 22;
const MOST_EDITS = 100_000;
const DATA_FIELDS = [...REGISTER_FIELDS.filter((field) => field !== "sp"), "f"] as const;

export interface Route {
  readonly moves: string;
  readonly vector?: number;
  /** The byte that the log's ports or system gave, if not ours. */
  readonly outside?: number;
}

/** `ended`: our program has exited. `blind`: it reads a line from the keyboard, which no log shows. */
export type Outcome = "agrees" | "skipped" | "differs" | "ended" | "blind";

export class Follower {
  readonly stepper: Stepper;
  readonly matcher: Matcher;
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
  /** PC and SP of an instruction that the log may have run just before an interrupt, and that we then still owe. */
  private owed = -1;
  private lastOutside = 0;
  private walked = { asked: false, blind: false, notes: [] as Parameters<Notes["add"]>[], edits: this.edits.slice() };

  constructor(stepper: Stepper, matcher: Matcher, programEnd: number) {
    this.stepper = stepper;
    this.matcher = matcher;
    this.programEnd = programEnd;
  }

  /** After `differs`, the machine is back at the last state that agreed. */
  follow(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    const { cpu } = stepper;
    if (this.inOwnSystem) return this.skipOwnSystem(log, line);
    if (!cpu.halted && !stepper.inSystem(cpu.pc)) {
      matcher.ranAt = cpu.pc;
      matcher.ranCode = codeAt(cpu, cpu.pc);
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

  /** Changes registers, and notes the changes for the debugger. */
  edit(change: () => void, edits = this.edits): void {
    const { cpu, cpm } = this.stepper;
    const before = cpm && cpu.state;
    change();
    if (!before || edits.length > MOST_EDITS) return;
    for (const register of REGISTERS.filter((register) => cpu[register] !== before[register])) {
      edits.push({ cycle: cpu.cycles, register, value: cpu[register] });
    }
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

  /** Goes one way from the mark, as far as it can, and captures the state. Returns whether it got to the end. */
  walk({ moves, vector, outside }: Route, log: State): boolean {
    const { stepper, matcher } = this;
    const { cpu, cpm } = stepper;
    if (cpu.cycles !== stepper.marked[Slot.cycles]) stepper.undo();
    this.walked = { asked: false, blind: false, notes: [], edits: [] };
    matcher.ranAt = cpu.pc;
    for (const move of moves) {
      const code = codeAt(cpu, cpu.pc);
      if (move === "R") {
        if (!cpu.inte) return false;
        if (cpu.halted) cpu.runUntil(nextInterrupt(cpu.cycles).cycle);
        this.walked.notes.push([this.isOnTime(vector!) ? "interrupt" : "untimely interrupt"]);
        stepper.interrupt(vector!);
        continue;
      }
      if (cpu.halted || cpm?.status === "exited" || (move === "H" && !this.hides(code))) return false;
      if (move === "I") [matcher.ranAt, matcher.ranCode] = [cpu.pc, code];
      this.run(code, outside, log);
    }
    stepper.capture();
    return true;
  }

  private search(log: State, line: number): Outcome {
    const { stepper, matcher } = this;
    if (stepper.cpm?.status === "exited") return "ended";
    const fits = (route: Route) => this.walk(route, log) && matcher.matches(log, this.isTimed(route));
    const asking: Route[] = [];
    const take = (route: Route) => (this.walked.blind ? "blind" : this.take(route, log, line));

    for (const route of this.routes(log)) {
      if (fits(route)) return take(route);
      if (!this.walked.asked || !matcher.pcMatches(log)) continue;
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
    const { stepper, walked } = this;
    for (const [kind, detail] of walked.notes) this.notes.add(kind, detail, line);
    if (this.edits.length < MOST_EDITS) this.edits.push(...walked.edits);
    this.lastOutside = outside ?? this.lastOutside;
    if (moves === "R") this.owed = stepper.marked[Slot.pc]! * 0x10000 + stepper.marked[Slot.sp]!;
    if (moves === "IR" || walked.notes.some(([kind]) => kind === "owed")) this.interruptRoutes = INSTRUCTION_FIRST;
    return this.accept(log);
  }

  private hides(code: number): boolean {
    const { stepper } = this;
    const { pc, sp } = stepper.cpu;
    const opcode = code & 0xff;
    if (stepper.inSystem(pc) || (stepper.cpm && code === CALL_BDOS)) this.walked.notes.push(["hidden system"]);
    else if (opcode === IN || opcode === OUT) this.walked.notes.push(["hidden port"]);
    else if (pc * 0x10000 + sp === this.owed) this.walked.notes.push(["owed"]);
    else return false;
    return true;
  }

  /** Runs an instruction, and gives it the log's answer if it asks the world outside. */
  private run(code: number, outside: number | undefined, log: State): void {
    const { stepper, walked } = this;
    const { cpu, cpm } = stepper;
    const { pc, c } = cpu;
    const opcode = code & 0xff;
    const edit = (change: () => void) => this.edit(change, walked.edits);
    stepper.step(code);

    if (opcode === IN) {
      walked.asked = true;
      if (outside === undefined || outside === cpu.a) return;
      walked.notes.push(["input", { port: (code >> 8) & 0xff, expected: cpu.a, got: outside }]);
      edit(() => Object.assign(cpu, { a: outside }));
    } else if (cpm && opcode === OUT && stepper.inSystem(pc)) {
      if (cpm.status === "waiting") {
        walked.blind = c === Bdos.readLine;
        const input = { key: outside ?? Key.enter };
        walked.edits.push({ cycle: cpu.cycles, input });
        cpm.apply(input);
      }
      // The two calls that print return nothing, which some systems give as 0.
      const prints = c === Bdos.printCharacter || c === Bdos.printString;
      walked.asked = true;
      if (outside === undefined || (prints && outside !== 0)) return;
      walked.notes.push(["answer"]);
      edit(() => {
        const inBoth = log[Slot.l] === outside || log[Slot.hl] === outside;
        if (inBoth) [cpu.hl, cpu.b] = [outside, 0];
        cpu.a = outside;
      });
    } else if (cpm && opcode === LHLD && code >> 8 <= BDOS + 1) {
      walked.notes.push(["page zero"]);
      edit(() => this.matcher.adopt(log, ["h", "l", "hl"]));
    }
  }

  private isOnTime(vector: number): boolean {
    const { cycles } = this.stepper.cpu;
    const due = nextInterrupt(Math.max(0, cycles - LONGEST_WAIT_CYCLES));
    return !this.stepper.cpm && due.number === vector && due.cycle <= cycles;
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
    const exits = (moves: string) => this.walk({ moves }, log) && cpm.status === "exited";
    // What the log does once the program is over is its system's affair, but it must have got there.
    if (exits("I") && (matcher.timing.pc !== "executed" || !inProgram || !matcher.hasPc)) return "ended";
    const returns = /^R/.test(OPCODES[matcher.ranCode & 0xff]!.operation);
    if (!inProgram && returns && exits("IH")) return "ended";

    stepper.undo();
    const popped = matcher.fields.includes("sp") && log[Slot.sp] === cpu.sp + 2;
    const enters = cpu.pc === BDOS || (matcher.timing.pc === "executed" && this.agreedAt === BDOS);
    if (!enters || inProgram || popped || log[Slot.pc]! <= BDOS + 3) return "differs";
    this.walked = { asked: false, blind: false, notes: [], edits: this.edits };
    while (stepper.inSystem(cpu.pc) && cpm.status === "running") this.run(codeAt(cpu, cpu.pc), undefined, log);
    if (this.walked.blind) return "blind";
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
    if (cpu.cycles < WATCHDOG_CYCLES || !this.walk({ moves: "I" }, log) || !justEnded()) return false;
    stepper.machine.apply({ reset: true, key: 0 });
    stepper.capture();
    if (!matcher.matches(log, true)) return false;
    this.notes.add("reset", undefined, line);
    return true;
  }
}
