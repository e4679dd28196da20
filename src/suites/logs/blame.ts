/** Weighs a log's differences. A true fault spoils some instructions; a misreading spoils a field wherever it changes. */
import { dequal } from "dequal";
import { hex } from "../../base/format.ts";
import { groupBy } from "../../base/group-by.ts";
import { Sightings } from "../../base/sightings.ts";
import { explain } from "../../cpu/manual.ts";
import { OPCODES, opcodeName } from "../../cpu/opcodes.ts";
import { describeFault, type Fault, faultDetails } from "../faults/fault.ts";
import { FaultFinder } from "../faults/finder.ts";
import { deviceFault } from "./devices.ts";
import { DATA_PARTS, FLAG_PARTS, FLOWS, type LogState, observed, PART, PLACES, partNames, SLOT } from "./fields.ts";
import type { LoggedDevice } from "./ignore.ts";
import { isCounter, Op, type RanInstruction, Writer } from "./stepper.ts";

export interface LoggedStep extends RanInstruction {
  readonly expected: LogState;
  readonly got: LogState;
  /** The parts of `got` that count as wrong. */
  readonly wrong: number;
  readonly line: number;
  /** Whether it is the instruction's jump, which only the line after its own shows. */
  readonly isLate: boolean;
}

/** One cause, as `--json` prints it, with the line where it first shows. A fault of a device has no opcodes. */
export interface LogFault extends Pick<Fault, "title" | "opcodes" | "instructions"> {
  readonly device?: LoggedDevice;
  readonly line: number;
  readonly details: readonly string[];
}

/** Enough of each kind of step, right or wrong, to tell a pattern. */
const EXAMPLES = 16;
const [RESET_LINES, PROOF] = [2, 12];
const WRITERS = Writer.unknown + 2;
/** Writers that work out what they store are likelier to be wrong than a plain load. */
const priorOf = (writer: number) => (isCounter(writer) || writer === Op.pushPsw ? 0.3 : 0);

/** An opcode, with the writer of what it loaded. */
const pairOf = ({ opcode, writer }: RanInstruction) => opcode * WRITERS + writer + 1;
const kindOf = ({ opcode, writer }: RanInstruction) => `${OPCODES[opcode]!.operation} ${OPCODES[writer]?.operation}`;
/** Whether wrong bytes in memory would explain it. */
const mayBeMemory = ({ opcode, writer, wrong }: LoggedStep) =>
  writer >= 0 && wrong !== PART.cycles && !(wrong & ~PART.cycles & (~FLOWS[opcode]!.writes | PART.sp));
/** Whether it starts in the three bytes at an address. */
const liesAt = (address: number, { at }: LoggedStep) => at >= address && at < address + 3;

export class Blame {
  /** How many parts have differed in all, the ignored ones too; and which, in all and by opcode. */
  cost = 0;
  spoilt = 0;
  readonly wrongParts = new Int32Array(256);
  /** The first few of each kind of wrong step. */
  readonly wrongSteps: LoggedStep[] = [];
  readonly rightSteps: LoggedStep[] = [];
  /** Each address at which the log shows an opcode that is not ours, with the first line that does. */
  readonly otherCode = new Sightings<number>();
  /** By address: the flag of a condition that went our way, though the log showed that flag otherwise. */
  readonly unheeded = new Map<number, number>();

  private readonly compared: number;
  private readonly runs = new Uint8Array(256 * WRITERS);
  /** The first run of each opcode with each writer of what it loaded. */
  private readonly pairs: RanInstruction[] = [];
  private readonly kinds = new Sightings<number>();
  /** By address: 1 where the log has been, and 3 where a register, PC or the opcode was wrong. */
  private readonly visited = new Uint8Array(0x10000);

  constructor(compared: number) {
    this.compared = compared;
  }

  /** Counts a step, and says whether it is one of the first of its kind. */
  countStep(ran: RanInstruction): boolean {
    const pair = pairOf(ran);
    this.visited[ran.at]! |= 1;
    if (this.runs[pair] === EXAMPLES) return false;
    if (this.runs[pair]!++ === 0) this.pairs.push(ran);
    return true;
  }

  /** Counts a difference, and says whether the parts that are `blamed` make it one of the first of its kind. */
  countWrong(ran: RanInstruction, wrong: number, blamed: number): boolean {
    this.countStep(ran);
    this.wrongParts[ran.opcode]! |= wrong;
    this.spoilt |= wrong;
    for (let rest = wrong; rest !== 0; rest &= rest - 1) this.cost++;
    if (wrong & (PLACES | PART.op)) this.visited[ran.at] = 3;
    return blamed !== 0 && this.kinds.add(pairOf(ran) * 2 ** 20 + blamed, 0) <= EXAMPLES;
  }

  /** Whether something is wrong at most of the addresses that the log has been to. */
  get explainsLittle(): boolean {
    return this.visited.filter((mark) => mark === 3).length > this.visited.filter((mark) => mark === 1).length;
  }

  /** A log that is out of step spoils other operations straight away, and in more than their own flags and cycles. */
  keepsInStep(end: number): boolean {
    const isTelling = ({ opcode, wrong }: LoggedStep) => wrong & ~(FLOWS[opcode]!.writes & FLAG_PARTS) & ~PART.cycles;
    const steps = this.wrongSteps.filter((step, at) => at === 0 || isTelling(step));
    const next = (at: number) => steps.slice(at).find((step) => kindOf(step) !== kindOf(steps[at]!))?.number ?? end;
    return !this.otherCode.size && steps.every(({ number }, at) => number > RESET_LINES && next(at) > number + PROOF);
  }

  /** The parts that are wrong in most of the operations that change them. */
  get misread(): number {
    const operations = (part: number, partsOf: (code: number) => number) =>
      new Set(this.pairs.flatMap(({ opcode }) => (partsOf(opcode) & part ? OPCODES[opcode]!.operation : []))).size;
    const changed = (code: number) => this.wrongParts[code]! | FLOWS[code]!.writes | PART.pc | PART.cycles | PART.op;
    const wrong = (part: number) => operations(part, (code) => this.wrongParts[code]!);
    const isMisread = (part: number) => wrong(part) > Math.max(2, 0.6 * operations(part, changed));
    const parts = partNames(this.spoilt).reduce((all, name) => (isMisread(PART[name]) ? all | PART[name] : all), 0);
    // Many emulators have AC or P wrong throughout, but none that runs at all has Z so.
    return parts & PART.z && parts & FLAG_PARTS & ~PART.z ? parts | FLAG_PARTS : parts & ~FLAG_PARTS;
  }

  /** Each address at which the program seems to have been patched, with a line that shows it. */
  get patches(): { at: number; line: number }[] {
    const seen = Array.from(this.otherCode, ([at, { line }]) => ({ at, line }));
    return [...seen, ...this.wrongSteps.filter((step) => this.looksPatched(step))];
  }

  get faults(): LogFault[] {
    const { patches, wrongSteps } = this;
    const steps = wrongSteps.filter((step) => !patches.some(({ at }) => liesAt(at, step)));
    if (steps.length === 0) return [];
    const misloads = steps.filter((step) => mayBeMemory(step) && step.wrong & PLACES);
    // A wrong store shows only when something loads it. The side that is wrong with more of its partners is blamed.
    const odds = (step: LoggedStep, side: "opcode" | "writer") => {
      const isKin = (other: RanInstruction) => other[side] === step[side] && other.writer >= 0;
      return new Set(misloads.filter(isKin).map(pairOf)).size / (this.pairs.filter(isKin).length + 1);
    };
    const isGuilty = (step: LoggedStep) => odds(step, "writer") + priorOf(step.writer) > odds(step, "opcode");
    const guilty = misloads.filter((step) => step.writer < Writer.loader && isGuilty(step)).map(({ writer }) => writer);
    const loads = steps.filter((step) => mayBeMemory(step) && guilty.includes(step.writer));
    const stores = groupBy(loads, ({ writer }) => [OPCODES[writer]?.operation ?? writer]);
    const [finder, others] = [new FaultFinder(), steps.filter((step) => !loads.includes(step))];
    for (const step of [...others, ...this.rightSteps]) finder.add(observed(step, this.compared));
    // An interrupt that follows a wrong jump pushes the wrong address through no fault of its own.
    if (steps.some((step) => step.wrong & PART.pc && step.writer !== Writer.interrupt)) stores.delete(Writer.interrupt);
    const stepsOf = ({ opcodes }: Fault) => others.filter(({ opcode }) => opcodes.includes(opcode));
    const faults = finder.faults().map((fault) => this.told(fault, stepsOf(fault)));
    return [...faults, ...Array.from(stores.values(), (each) => this.faultOfStore(each))];
  }

  /**
   * Whether it did as another operand, a JMP or a NOP would, each time that it ran there, while its opcode was right
   * everywhere else; and the log went on soundly from there. A condition must have been right with the same flags.
   */
  private looksPatched(step: LoggedStep): boolean {
    const { at, opcode, number, wrong } = step;
    const { flow, condition, operation } = OPCODES[opcode]!;
    const { before, got } = observed(step, this.compared & DATA_PARTS);
    const isIdle = dequal(before, got);
    const movesOtherwise = flow === "next" ? isIdle : /jump|call/.test(flow) && (isIdle || wrong === PART.pc);
    const loadsOtherwise = /LXI|MVI/.test(operation) && (wrong & ~FLOWS[opcode]!.writes) === 0;
    if (!(wrong & PART.pc ? movesOtherwise : loadsOtherwise)) return false;
    const flags = ~this.compared & FLAG_PARTS ? undefined : step.before[SLOT.f];
    const alike = this.rightSteps.filter((one) => !condition || one.before[SLOT.f] === flags);
    const kin = this.wrongSteps.filter((other) => other.opcode === opcode || Math.abs(other.number - number) === 1);
    const right = alike.filter((one) => one.opcode === opcode && kin.every((it) => it.number !== one.number));
    return right.length > 0 && right.every((other) => other.at !== at) && kin.every((other) => liesAt(at, other));
  }

  private faultOfStore(loads: readonly LoggedStep[]): LogFault {
    const first = loads[0]!;
    if (first.writer === Writer.interrupt) return deviceFault("return", first.line);
    const writers = first.writer === Writer.counters ? [Op.inrM, Op.dcrM] : loads.map(({ writer }) => writer);
    const opcodes = [...new Set(writers)].sort((a, b) => a - b);
    const cause = { aspects: [], opcodes, accounts: [], cases: loads.length, example: observed(first, this.compared) };
    const how = isCounter(first.writer) ? "stores wrongly or starts from a wrong byte" : "stores wrongly";
    const title = `${opcodes.map(opcodeName).join(" or ")} ${how}, as a later load shows`;
    return this.told({ ...describeFault(cause, title), rule: explain(opcodes[0]!).summary }, loads);
  }

  /** With whatever else would explain all of its steps. A sum that is right was of the right byte. */
  private told(fault: Fault, steps: readonly LoggedStep[]): LogFault {
    const [{ title, opcodes, instructions, example }, first] = [fault, steps[0]!];
    const { at, opcode, writer, wrong } = first;
    const isSumRight = FLOWS[opcode]!.reads & FLOWS[opcode]!.writes & this.compared & ~wrong & PART.a;
    const isOnePair = writer < Writer.loader && steps.every((it) => mayBeMemory(it) && kindOf(it) === kindOf(first));
    const rival = opcodes.includes(opcode) ? writer : opcode;
    const name = OPCODES[rival] && !isCounter(rival) ? opcodeName(rival) : "what it loads";
    const isStub = steps.every((step) => step.at === 5 && step.opcode === Op.out);
    const other = isOnePair && !isSumRight ? name : ~this.compared & PART.pc && wrong & PLACES && "the step before it";
    const doubt = isStub ? "the log has other code at address 5" : other && `${other} is at fault`;
    const details = faultDetails(fault);
    if (!(this.compared & PART.op) && steps.every((step) => step.at === at && step.wrong !== PART.cycles))
      details.push(`Doubt:    The log has no opcodes, so a patch of the program at ${hex(at, 4)}H may look the same.`);
    return { title: doubt ? `${title}, unless ${doubt}` : title, opcodes, instructions, line: example.line!, details };
  }
}
