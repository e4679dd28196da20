/** Finds where another emulator's log first differs from our CPU. It streams, and keeps only the latest lines. */
import { CYCLES_PER_FRAME } from "../../arcade/beam.ts";
import { counted, grouped, hex } from "../../base/format.ts";
import type { CpmInput } from "../../cpm/machine.ts";
import { PROGRAM_START } from "../../cpm/systems.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import type { Engine } from "../../engine/cpu.ts";
import type { Snapshot } from "../../machine/machine.ts";
import type { TimedEvent } from "../../timeline/events.ts";
import { explainFault, type Fault } from "./difference.ts";
import { type Ignorable, Slot, type State } from "./fields.ts";
import { Pass } from "./pass.ts";
import { type LoggedProgram, switchOn } from "./program.ts";
import { LogReader, lineEndOf } from "./reader.ts";
import { chooseReading, describeReading, SAMPLE_BYTES } from "./reading.ts";
import { codeAt } from "./stepper.ts";

export interface CompareOptions {
  readonly engine?: Engine;
  readonly ignore?: readonly Ignorable[];
  /** Hears how many lines have been read, after each chunk. */
  onProgress?(lines: number): void;
}

export interface Difference extends Omit<Fault, "isEarlier" | "readsMemory"> {
  /** The first line that is wrong. */
  readonly line: number;
  /** The line that stands for the instruction at fault. */
  readonly instructionLine: number;
  readonly context: readonly { line: number; text: string }[];
}

export interface Comparison {
  readonly log: string;
  readonly verdict: "agrees" | "differs" | "no verdict";
  readonly reason: string;
  /** How many of the log's states were found to be right. */
  readonly compared: number;
  readonly reading: readonly string[];
  readonly notes: readonly string[];
  readonly difference?: Difference;
  /** Just before the instruction at fault: as a state, and as the way to it from the start of a CP/M program. */
  readonly moment?: { snapshot: Snapshot; instruction: number; edits: readonly TimedEvent<CpmInput>[] };
}

/** Fewer states than this show nothing, unless they are the whole program. */
const FEWEST_COMPARED = 4;
const MOST_TRAILING_LINES = 50;
const JMP_0 = 0x0000c3;
const CONTEXT_STATES = 6;
const EARLY_STATES = 3;

/** Throws a `Problem` if the log shows no registers. It may stop reading before the end. */
export async function compareLog(
  name: string,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  program: LoggedProgram,
  options: CompareOptions = {},
): Promise<Comparison> {
  const sample = new Uint8Array(SAMPLE_BYTES);
  let sampled = 0;
  let comparer: Comparer | undefined;
  for await (const chunk of chunks) {
    const head = chunk.subarray(0, SAMPLE_BYTES - sampled);
    sample.set(head, sampled);
    sampled += head.length;
    if (sampled < SAMPLE_BYTES) continue;
    comparer ??= new Comparer(name, sample, program, options);
    if (!comparer.read(chunk.subarray(head.length))) break;
    options.onProgress?.(comparer.reader.line);
  }
  return (comparer ?? new Comparer(name, sample.subarray(0, sampled), program, options)).finish();
}

class Comparer {
  readonly reader: LogReader;
  private readonly name: string;
  private readonly pass: Pass;
  private going: boolean;
  private state: State | undefined;
  /** The line of the last state that was accepted. */
  private lastLine = 0;
  private firstState: State | undefined;
  private varied = false;
  private finishing = false;

  constructor(name: string, sample: Uint8Array, program: LoggedProgram, { engine, ignore = [] }: CompareOptions) {
    const programEnd = "bytes" in program ? PROGRAM_START + program.bytes.length : 0;
    const subject = { machine: switchOn(program, engine), programEnd, ignored: ignore };
    this.name = name;
    this.pass = new Pass(subject, chooseReading(name, sample, subject));
    this.reader = new LogReader(this.pass.reading.layout, lineEndOf(sample), (state) => this.take(state));
    this.going = this.reader.read(sample);
  }

  read(chunk: Uint8Array): boolean {
    this.going &&= this.reader.read(chunk);
    return this.going;
  }

  finish(): Comparison {
    const { pass, reader } = this;
    this.finishing = this.going;
    if (this.going) reader.finish();
    const result = pass.outcome === "differs" ? this.differs() : this.judge();
    const notes = pass.follower.notes.sentences;
    const { cpm, cpu } = pass.follower.stepper;
    if (
      !cpm &&
      !pass.follower.notes.interrupted &&
      cpu.inte &&
      cpu.cycles > CYCLES_PER_FRAME &&
      pass.reading.layout.stride === 1
    ) {
      notes.push("The log takes no interrupts, so neither did we. The board has two in each frame.");
    }
    if (result.verdict === "agrees" && reader.damaged > 0) {
      notes.push(`Line ${grouped(reader.firstDamaged)} is not a whole state, and was left out.`);
    }
    return { log: this.name, ...result, compared: pass.agreed, reading: describeReading(pass), notes };
  }

  private take(state: State): boolean {
    this.state = state;
    if (!this.varied) this.watchForChange(state);
    if (!this.pass.take(state, this.reader.line)) return false;
    this.lastLine = this.reader.line;
    return true;
  }

  private watchForChange(state: State): void {
    this.firstState ??= state.slice();
    const first = this.firstState;
    this.varied = this.pass.follower.matcher.fields.some((field) => state[Slot[field]] !== first[Slot[field]]);
  }

  /** Why a state that does not fit may be no fault of the emulator's. */
  private doubt(readsMemory: boolean): string | undefined {
    const { reader, pass, lastLine } = this;
    const { stride } = pass.reading.layout;
    if (reader.damaged > 0) {
      return `Line ${grouped(reader.firstDamaged)} cannot be read: it lacks fields that the other states have.`;
    }
    const { stepper, matcher, notes, agreedCode } = pass.follower;
    const soFar = `The log agrees up to line ${grouped(lastLine)} and not at line ${grouped(reader.line)}`;
    const { kind } = pass.reading.start;
    if (readsMemory && (kind === "placed" || (kind === "found" && notes.has("untimely interrupt")))) {
      return `${soFar}, which reads memory that was written before the log began. Log from the program's start.`;
    }
    const meetsBoard = notes.interrupted || /^(IN|OUT)$/.test(OPCODES[agreedCode & 0xff]!.operation);
    if (!stepper.cpm && meetsBoard && !(matcher.hasPc && matcher.fields.includes("a"))) {
      return `${soFar}, but its interrupts and ports cannot be followed without PC and A. Log both.`;
    }
    if (stride > 1) {
      return `${soFar}, but it leaves out the ${grouped(stride - 1)} instructions between, and any interrupt among them. Log every instruction.`;
    }
    return this.finishing && this.endsInNumber()
      ? `Line ${grouped(reader.line)}, the last, differs but may be cut off.`
      : undefined;
  }

  /** A last line with no line end, shorter than the one before, may have lost digits. */
  private endsInNumber(): boolean {
    const [before, last] = this.reader.recentLines(2).map(({ text }) => text);
    return last !== undefined && last.length < before!.length && /[\da-f]$/i.test(last);
  }

  private judge(): Pick<Comparison, "verdict" | "reason"> {
    const { pass, reader, lastLine } = this;
    const { outcome, agreed, follower } = pass;
    const { cpm, cpu } = follower.stepper;
    const unsure = (reason: string) => ({ verdict: "no verdict", reason }) as const;
    const soFar = `The log agrees up to line ${grouped(lastLine)}`;
    const isWhole =
      outcome === "ended" ||
      (cpm !== undefined && (cpm.status !== "running" || cpu.pc === 0 || codeAt(cpu, cpu.pc) === JMP_0));

    if (outcome === "misplaced")
      return unsure(`The state on line ${grouped(reader.line)} is at no address of the 8080.`);
    if (outcome === "blind") return unsure(`${soFar}, where the program reads a line of input that a log cannot show.`);
    if (follower.inOwnSystem) return unsure("The log calls CP/M, and does not come back to the program.");
    if (agreed < (isWhole ? 1 : FEWEST_COMPARED)) {
      return unsure(
        `Only ${counted(agreed, "instruction")} could be compared, which shows nothing. Give a longer log.`,
      );
    }
    if (!this.varied) return unsure("The fields that were compared never change, which shows nothing. Log PC too.");
    if (!isWhole && (reader.damaged > 1 || reader.line - lastLine > Math.min(MOST_TRAILING_LINES, 2 * agreed))) {
      return unsure(`${soFar}, but the ${counted(reader.line - lastLine, "line")} after it cannot be read as states.`);
    }
    const all = `No difference in ${counted(agreed, "instruction")}`;
    if (outcome === "ended") {
      return {
        verdict: "agrees",
        reason: `${all}, to the program's end. From line ${grouped(reader.line)} on, nothing was compared.`,
      };
    }
    return { verdict: "agrees", reason: isWhole ? `${all}, to the program's end.` : `${all}, as far as the log goes.` };
  }

  private differs(): Pick<Comparison, "verdict" | "reason" | "difference" | "moment"> {
    const { pass, reader, lastLine } = this;
    const { follower, reading } = pass;
    const { isEarlier, readsMemory, ...fault } = explainFault(follower, this.state!);
    const doubt = this.doubt(readsMemory);
    if (doubt) return { verdict: "no verdict", reason: doubt };
    const early =
      pass.agreed < EARLY_STATES && "It differs at once: check that the log is of this program, at this address.";
    const difference = {
      line: reader.line,
      instructionLine: isEarlier || !reading.timing.after ? lastLine : reader.line,
      ...fault,
      hints: early ? [...fault.hints, early] : fault.hints,
      context: reader.recentLines(CONTEXT_STATES * reading.layout.linesPerState),
    };
    const wrong = fault.rows.filter(({ differs }) => differs);
    const what = wrong.slice(0, 3).map(({ name, expected, got }) => {
      return `${name} ${name.includes("s") ? "are" : "is"} ${got}, not ${expected}`;
    });
    const reason = `After ${fault.instruction} at ${hex(fault.address, 4)}H, ${what.join("; ") || "the log goes on"}${wrong.length > 3 ? "; and more" : ""}.`;
    const snapshot = follower.stepper.machine.snapshot();
    const moment = { snapshot, instruction: snapshot.cpu.instructions - Number(isEarlier), edits: follower.edits };
    return { verdict: "differs", reason, difference, moment };
  }
}
