/** Takes our CPU along one route from a state of the log towards the next. */
import { Key } from "../../cpm/console.ts";
import type { CpmInput } from "../../cpm/machine.ts";
import { REGISTERS } from "../../cpu/registers.ts";
import type { TimedEvent } from "../../timeline/events.ts";
import { Slot, type State } from "./fields.ts";
import type { Matcher } from "./matcher.ts";
import type { Notes } from "./notes.ts";
import { nextInterrupt } from "./program.ts";
import { codeAt, type Stepper } from "./stepper.ts";

const [IN, OUT, LHLD, CALL_BDOS] = [0xdb, 0xd3, 0x2a, 0x0005cd];
export const BDOS = 5;
const Bdos = { printCharacter: 2, printString: 9, readLine: 10 } as const;
/** An interrupt waits for the instruction in hand, and perhaps for an EI before it. */
export const LONGEST_WAIT_CYCLES = 22;

export interface Route {
  /**
   * `I` is an instruction, `R` an interrupt's RST, and `H` an instruction that emulators often handle apart and leave
   * out of their logs: IN, OUT, and a call to CP/M.
   */
  readonly moves: string;
  readonly vector?: number;
  /** The byte that the log's ports or system gave, if not ours. */
  readonly outside?: number;
}

/** What has happened on one route. It counts only if the route is taken. */
interface Walk {
  moves: string;
  /** Whether the program asked a port or the system for a byte; and whether for a whole line. */
  asked: boolean;
  blind: boolean;
  readonly notes: Parameters<Notes["add"]>[];
  readonly edits: TimedEvent<CpmInput>[];
}

const newWalk = (): Walk => ({ moves: "", asked: false, blind: false, notes: [], edits: [] });

export class Walker {
  walked = newWalk();
  /** PC and SP of an instruction that the log may have run just before an interrupt, and that we then still owe. */
  owed = -1;

  private readonly stepper: Stepper;
  private readonly matcher: Matcher;

  constructor(stepper: Stepper, matcher: Matcher) {
    this.stepper = stepper;
    this.matcher = matcher;
  }

  /** Goes one way from the mark, as far as it can, and captures the state. Returns whether it got to the end. */
  walk({ moves, vector, outside }: Route, log: State): boolean {
    const { stepper, matcher } = this;
    const { cpu, cpm } = stepper;
    if (cpu.cycles !== stepper.marked[Slot.cycles]) stepper.undo();
    this.walked = newWalk();
    matcher.ranAt = cpu.pc;
    for (const move of moves) {
      const code = codeAt(cpu, cpu.pc);
      if (move === "R") {
        if (!cpu.inte) return false;
        if (cpu.halted) cpu.runUntil(nextInterrupt(cpu.cycles).cycle);
        this.walked.notes.push([this.isOnTime(vector!) ? "interrupt" : "untimely interrupt"]);
        stepper.interrupt(vector!);
      } else {
        if (cpu.halted || cpm?.status === "exited" || (move === "H" && !this.hides(code))) return false;
        if (move === "I") [matcher.ranAt, matcher.ranCode] = [cpu.pc, code];
        this.run(code, outside, log);
      }
      this.walked.moves += move;
    }
    stepper.capture();
    return true;
  }

  /** Runs on to where the system returns to the program. */
  finishCall(log: State): void {
    const { cpu, cpm } = this.stepper;
    this.walked = newWalk();
    while (this.stepper.inSystem(cpu.pc) && cpm!.status === "running") this.run(codeAt(cpu, cpu.pc), undefined, log);
  }

  /** Changes registers, and notes the changes for the debugger. */
  edit(change: () => void, edits: TimedEvent<CpmInput>[]): void {
    const { cpu, cpm } = this.stepper;
    const before = cpm && cpu.state;
    change();
    if (!before) return;
    for (const register of REGISTERS.filter((register) => cpu[register] !== before[register])) {
      edits.push({ cycle: cpu.cycles, register, value: cpu[register] });
    }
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
}
