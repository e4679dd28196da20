/** A reading of a log is a hypothesis. The CPU tests each on the first lines, and the one that explains most is kept. */
import { byteText, counted, grouped } from "../../base/format.ts";
import { Problem } from "../../base/problem.ts";
import type { Snapshot } from "../../machine/machine.ts";
import { wrongKind } from "../../open/kinds.ts";
import { bySignature } from "../../open/signatures.ts";
import { decodeText } from "../../open/text.ts";
import type { Reference } from "../reference.ts";
import { DEFAULT_MAX_CYCLES } from "../report.ts";
import { FLAG_PARTS, type LogState, PART, PLACES, partsText, SLOT } from "./fields.ts";
import { Follower } from "./follower.ts";
import type { Ignored } from "./ignore.ts";
import { guessLayout, type LogColumn, type LogLayout, layoutsNear } from "./layout.ts";
import { LogReader } from "./reader.ts";

export interface LogReading {
  readonly layout: LogLayout;
  /** `opcodeRan`: it shows the opcode just run. `cyclesAhead`: its cycles take in the instruction about to run. */
  readonly timing: (typeof TIMINGS)[number] & { readonly cyclesAhead?: boolean };
  /** How many states come before the program's first: a jump from address 0, or the state at reset. */
  readonly prelude: number;
  /** The state of our own run in which the log starts, if that is not the first. */
  readonly start?: Snapshot;
  /** The parts that no reading made sense of, and that this one leaves out. */
  readonly unread: number;
  readonly ignored: Ignored;
}

export const SAMPLE_BYTES = 2 ** 17;
/** A log whose first state has more cycles than this may start later than the program. */
const EARLY_CYCLES = 100;
/** More than a wrong state costs, or a reading that soon gives up would beat one that follows a very faulty log. */
const UNREACHED_COST = 8;
const [MOST_SEARCH_CYCLES, MOST_VISITS] = [3e8, 1e6];
const GIVE_LOG = "Give the log first, and then the program.";
const PRINT_STATES =
  "Print a line for each instruction, such as: PC: 0100, AF: 0002, BC: 0000, DE: 0000, HL: 0000, SP: 0000. If its values have no labels, state its format.";

/** The likeliest first. `pc` is what the log's PC is, beside its registers. */
const TIMINGS = [
  { pc: "next", after: false, opcodeRan: false, text: "" },
  { pc: "executed", after: true, opcodeRan: true, text: "; PC is that instruction's own address" },
  { pc: "past", after: false, opcodeRan: false, text: "; PC is already past the instruction" },
  { pc: "fetched", after: false, opcodeRan: false, text: "; PC is already past the opcode" },
  { pc: "next", after: true, opcodeRan: true, text: "" },
  { pc: "next", after: true, opcodeRan: false, text: "" },
] as const;
const AHEAD_TIMINGS = TIMINGS.filter(({ after }) => !after).map((timing) => ({ ...timing, cyclesAhead: true }));

/** `cost` counts wrong parts, and states that were not reached. */
type Trial = { follower: Follower; states: LogState[]; cost: number };
type Guess = Omit<LogReading, "timing" | "prelude">;
type Retrial = (change: Partial<LogReading>, limit?: number) => Trial | undefined;

export function chooseReading(name: string, head: Uint8Array, reference: Reference, ignored: Ignored, format?: string) {
  const sample = head.subarray(0, SAMPLE_BYTES);
  // Enough bytes of noise will hold something that looks like a register, so this comes first.
  const kind = bySignature(sample);
  if (kind) throw wrongKind(name, kind, { code: "unreadable-log", what: "a log", remedy: GIVE_LOG });
  const layout = guessLayout(decodeText(sample), format);
  const guess = layout && test(sample, reference, { layout, ignored, unread: 0 }, Number.POSITIVE_INFINITY);
  if (!guess) throw unreadable(name, sample, format);

  let best = guess;
  const retry: Retrial = (change, limit = best.cost) =>
    test(sample, reference, { ...best.follower.reading, ...change }, limit);
  for (let last: Trial | undefined; last !== best && best.cost >= 1; ) {
    last = best;
    const { reading, blame } = best.follower;
    for (const layout of layoutsNear(reading.layout, blame.spoilt || -1)) best = retry({ layout }) ?? best;
  }
  best = withoutMisread(best.follower, retry) ?? best;

  const { follower, states, cost } = best;
  const [first, second = first] = states.slice(follower.reading.prelude) as [LogState, LogState?];
  const { isPlaced, shown, showsExecuted } = follower;
  const mayBeLate = isPlaced || first[SLOT.cycles]! > EARLY_CYCLES || (cost > 0 && !(shown & PART.pc));
  const address = shown & PART.pc ? follower.addressOf(showsExecuted ? second : first) : undefined;
  const start = mayBeLate && findStart(follower, first, address);
  const isLate = start && start.cpu.instructions > reference.origin.cpu.instructions + 1;
  return ((isLate && retry({ start }, cost + 0.25)) || best).follower.reading;
}

/** Follows the sample under each timing, and gives the best, if that costs less than `limit`. */
function test(sample: Uint8Array, reference: Reference, reading: Guess, limit: number) {
  const states: LogState[] = [];
  const reader = new LogReader(reading.layout, (state) => states.push(state.slice()) > 0);
  if (limit > 0) reader.read(sample);
  if (states.length === 0) reader.finish();
  const pcs = states.map((state) => state[SLOT.pc]!);
  // An emulator that is stuck repeats a line, which would outweigh all that came before.
  states.splice(pcs.findLastIndex((pc) => pc !== pcs.at(-1)) + 1 + (shownBy(reading) & PART.pc ? 4 : pcs.length));
  const first = pcs.findIndex((pc, at) => !reference.inSystem(pc) && pc !== (pcs[at + 1] ?? pc));
  const isAtStart = pcs[first] === reference.origin.cpu.pc;
  let best: Trial | undefined;
  for (const timing of [...TIMINGS, ...(shownBy(reading) & PART.cycles ? AHEAD_TIMINGS : [])]) {
    if (states.length === 0 || best?.cost === 0) break;
    // PC at the program's start, in a timing that never shows it there, is the reset. That must explain over one fault.
    const showsReset = isAtStart && timing.after === (timing.pc === "next");
    const prelude = Math.max(first + Number(showsReset && !timing.after), pcs[0] && pcs[0] === pcs[1] ? 1 : 0);
    const follower = new Follower(reference, { ...reading, timing, prelude });
    for (const state of states) if (!follower.take(state, 0) || follower.blame.cost > (best?.cost ?? limit)) break;
    const { agreed, taken, status, isPlaced, blame } = follower;
    const isClean = blame.cost === 0 && agreed > 2 && /following|ended|slid/.test(status);
    const unexplained = isClean ? 0 : taken - 1 - agreed + UNREACHED_COST * (states.length - prelude - taken);
    const cost = blame.cost + unexplained + (!isPlaced ? 2 * +showsReset : first < 0 ? UNREACHED_COST * taken : 0.5);
    if (!(isPlaced && isAtStart) && cost < (best?.cost ?? limit)) best = { follower, states, cost };
  }
  return best;
}

/** Leaves out the parts that no reading made sense of. */
function withoutMisread({ blame, shown, reading: { layout } }: Follower, retry: Retrial): Trial | undefined {
  // An emulator acts on its flags. If it acts on ours where the log seems to show others, those are not its flags.
  const suspects = blame.spoilt & FLAG_PARTS && blame.spoilt & PLACES ? [PART.ac, PART.ac | PART.p, FLAG_PARTS] : [];
  const trials = suspects.map((flags) => retry({ unread: flags & shown }));
  const heeded = trials.find((trial) => trial && !(trial.follower.blame.spoilt & (PLACES | FLAG_PARTS)));
  const misread = blame.misread & shown & ~PART.pc & ~partsIn(layout.columns.filter(({ form }) => form === "bit"));
  if (heeded || misread === 0 || misread === shown) return heeded;
  // A number with no label was only a guess at the cycles.
  const columns = layout.columns.filter(({ key, parts }) => key !== "" || !(parts & misread & PART.cycles));
  return retry({ layout: { ...layout, columns }, unread: misread & partsIn(columns) }, Number.POSITIVE_INFINITY);
}

/** Looks for the first state of a log in our own run. `address` is that of the instruction which comes next. */
function findStart(follower: Follower, log: LogState, address: number | undefined): Snapshot | undefined {
  const { reference, reading, shown, stepper } = follower;
  const { cpu, machine, origin } = reference;
  const isThere = () => (follower.wrongData(log, stepper.capture()) & ~(reading.ignored.parts & FLAG_PARTS)) === 0;
  // The log's count of cycles, if it is exact, says where to look.
  const cycles = shown & PART.cycles ? log[SLOT.cycles]! : 0;
  reference.restore(origin);
  if (cycles < DEFAULT_MAX_CYCLES) reference.runUntil(cycles);
  if (cycles > 0 && cpu.cycles === cycles && isThere()) return machine.snapshot();

  let visits = 0;
  reference.restore(origin);
  Array.from(reference.reach(address, cpu.cycles + MOST_SEARCH_CYCLES, () => isThere() || ++visits >= MOST_VISITS));
  return isThere() && cpu.pc === (address ?? cpu.pc) ? machine.snapshot() : undefined;
}

const partsIn = (columns: readonly LogColumn[]) => columns.reduce((all, { parts }) => all | parts, 0);
export const shownBy = ({ layout, unread }: Guess): number => partsIn(layout.columns) & ~unread;

function unreadable(name: string, sample: Uint8Array, format: string | undefined): Problem {
  const start = byteText(sample.subarray(0, 512));
  const refuse = (what: string, remedy: string) => new Problem("unreadable-log", `${name} ${what}.`, remedy);
  if (start.trim() === "") return refuse("is empty", "Have your emulator print a line for each instruction.");
  if (start.includes("\0")) return refuse("is not text", GIVE_LOG);
  if (format) return refuse("has no registers in that format near its start", "Check the format against a line of it.");
  return refuse("shows no 8080 registers near its start", PRINT_STATES);
}

/** How the log was read, in sentences. */
export function describeReading({ reading, shown, isPlaced }: Follower): string[] {
  const { layout, timing, prelude, start, ignored } = reading;
  const [{ columns, stride }, compared] = [layout, shown & ~ignored.parts];
  const { form = "number", order } = columns.findLast(({ parts }) => parts & FLAG_PARTS) ?? {};
  const digits = `digits in the order ${order?.toUpperCase()}`;
  const flagForm = { number: "a byte", bit: "separate digits", digits, letters: "letters" }[form];
  const namesIn = (radix: number) => partsText(partsIn(columns.filter((one) => one.radix === radix)) & ~PART.cycles);
  const radixes = [namesIn(10) && `In decimal: ${namesIn(10)}.`, namesIn(8) && `In octal: ${namesIn(8)}.`].join(" ");
  const late = start && `It starts after ${counted(start.cpu.instructions, "instruction")} of the program.`;
  const placed = "It starts in a state that our run does not reach, so RAM beyond the program was taken on trust.";
  return [
    `Compared ${partsText(compared, ` (as ${flagForm})`)}. ${radixes.trim() || "Registers are in hexadecimal."}`,
    `Each state is printed ${timing.after ? "after" : "before"} its instruction${compared & PART.pc ? timing.text : ""}.`,
    ...(stride > 1 ? [`It shows one instruction in ${grouped(stride)}.`] : []),
    ...(prelude > 0 ? [`Skipped ${counted(prelude, "state")} before the program.`] : []),
    late ?? (isPlaced ? placed : "The registers start as on its first state."),
  ];
}
