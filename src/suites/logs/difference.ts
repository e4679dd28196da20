/** Shows a state that our CPU cannot reach. */
import { hex } from "../../base/format.ts";
import { explain } from "../../cpu/manual.ts";
import { OPCODES, opcodeName } from "../../cpu/opcodes.ts";
import type { Snapshot } from "../../machine/machine.ts";
import { ruleFor, valueText } from "../faults/fault.ts";
import type { Observable } from "../faults/observation.ts";
import type { LogFault, LoggedStep } from "./blame.ts";
import { FLAG_PARTS, FLOWS, instructionText, observed, PART, partNames, partsText } from "./fields.ts";
import type { Follower } from "./follower.ts";
import type { LogReader } from "./reader.ts";
import type { Stepper } from "./stepper.ts";

export interface Difference {
  /** The first line that is wrong. */
  readonly line: number;
  /** The line that stands for the instruction at fault. */
  readonly instructionLine: number;
  readonly context: readonly { line: number; text: string }[];
  readonly address: number;
  readonly instruction: string;
  /** Each register or flag, and the cycles, as text. */
  readonly rows: readonly { name: string; before: string; expected: string; got: string; differs: boolean }[];
  /** What the data sheet says of the instruction, and of each flag that is wrong. */
  readonly rules: readonly string[];
  readonly hints: readonly string[];
}

export interface Scene {
  readonly difference: Difference;
  /** Just before the instruction at fault: as a state, and as the way to it from the start of a CP/M program. */
  readonly moment: { snapshot: Snapshot; instruction: number; edits: Stepper["edits"] };
}

const CONTEXT_STATES = 6;

/** For a step that has just run. One with nothing wrong is a sign of a device's fault, and has no rows. */
export function sceneOf(step: LoggedStep, { shown, reading, stepper, lineBefore }: Follower, reader: LogReader): Scene {
  const { at: address, opcode, loadedAt, wrong, line, isLate } = step;
  const { before, expected, got } = observed(step, wrong && (isLate ? PART.pc : shown & ~reading.ignored.parts));
  const rows = (Object.keys(before) as Observable[]).map((name) => ({
    name: name === "cycles" ? name : name.toUpperCase(),
    before: name === "cycles" ? "" : valueText(name, before[name]!),
    expected: valueText(name, expected[name]!),
    got: valueText(name, got[name]!),
    differs: got[name] !== expected[name],
  }));
  const broken = partNames(wrong & (FLAG_PARTS | PART.cycles)) as Observable[];
  const rules = [explain(opcode).summary, ...broken.map((name) => ruleFor(opcode, name))];

  const { reads, writes } = FLOWS[opcode]!;
  const writer = OPCODES[step.writer] ? `: here, ${opcodeName(step.writer)}` : "";
  const memory = `It reads memory at ${hex(loadedAt, 4)}H, which a log does not show. If yours is wrong there, the fault is in what stored it${writer}.`;
  const unseen = `It depends on ${partsText(reads & ~shown)}, which the log does not show, so the fault may be earlier. Log that too.`;
  const hints = wrong & writes ? [...(loadedAt >= 0 ? [memory] : []), ...(reads & ~shown ? [unseen] : [])] : [];

  const place = { line, instructionLine: isLate || !reading.timing.after ? lineBefore : line, address };
  const lines = reader.recentLines.slice(-CONTEXT_STATES * reading.layout.linesPerState);
  const context = lines.map((text, index) => ({ line: reader.line - lines.length + 1 + index, text }));
  const difference = { ...place, instruction: instructionText(step.before), rows, rules, hints, context };
  const snapshot = stepper.tryOut(() => stepper.takeBack(step).snapshot());
  return { difference, moment: { snapshot, instruction: step.number, edits: [...stepper.edits] } };
}

/** The first of some faults in a sentence, with its scene. */
export function summaryOf(faults: readonly LogFault[], scene: Scene | undefined): Partial<Scene> & { reason: string } {
  const { title, details: rules } = faults[0]!;
  const more = faults.length > 1 ? ` It is the first of ${faults.length} faults.` : "";
  const { rows = [], instruction, address = 0 } = scene?.difference ?? {};
  const wrong = rows.filter(({ differs }) => differs);
  const told = wrong.map((it) => `${it.name} ${it.name === "cycles" ? "are" : "is"} ${it.got}, not ${it.expected}`);
  const listed = (told.length > 3 ? [...told.slice(0, 3), "and more"] : told).join("; ");
  if (wrong.length > 0) return { reason: `After ${instruction} at ${hex(address, 4)}H, ${listed}.${more}`, ...scene };
  return { reason: `${title}.${more}`, ...(scene && { ...scene, difference: { ...scene.difference, rules } }) };
}
