/** Why a comparison may give no verdict, and what it had to take on trust. */
import { counted, grouped, hex } from "../../base/format.ts";
import { strangeLine } from "../parting.ts";
import type { CompareOptions } from "./compare.ts";
import { bytesOf, FLAG_PARTS, instructionText, PART, partsText, REGISTER_PARTS, SLOT } from "./fields.ts";
import type { Follower } from "./follower.ts";
import { guessLayout, type LogColumn } from "./layout.ts";
import type { LogReader } from "./reader.ts";

/** Fewer states than this show nothing, unless they are the whole program. */
const FEWEST_COMPARED = 4;
const MOST_TRAILING_LINES = 50;

const unreadText = (parts: number) =>
  `No reading makes sense of the log's ${partsText(parts)}, so it may be misread. State its format, or ignore that.`;
const mayLack = (column: LogColumn) => column.mayLack;
const tooFew = (count: number) => `Only ${counted(count, "instruction")} could be compared. Give a longer log.`;

/** Why no difference under this reading can be held against the emulator. */
export function doubtOf(follower: Follower, { recentLines, flagLines, flagsSeen }: LogReader) {
  const { blame, reading, shown, reference, devices, line, isPlaced, gaps } = follower;
  const [{ ignored, layout, timing }, [first], last] = [reading, blame.wrongSteps, blame.wrongSteps.at(-1)];
  const from = `from line ${grouped(first?.line ?? line)} on`;
  // An emulator acts on its flags. If its jumps follow ours where the log seems to show others, these are misread.
  const unheeded = blame.unheeded.size > 1 ? [...blame.unheeded.values()].reduce((all, flag) => all | flag) : 0;
  const unread = (reading.unread | (blame.misread & ~FLAG_PARTS) | unheeded) & ~ignored.parts;
  const lacking = ~shown & (PART.pc | (timing.pc === "executed" && devices.interrupts > 0 ? PART.sp : 0));
  const detours = reference.cpm ? first && reference.inSystem(first.at) : devices.enabledAt;
  const isInStep = shown & PART.pc || (!reading.start && !gaps[0] && blame.keepsInStep(reference.cpu.instructions));
  if ((first || unread) && lacking && (detours || (first && !isInStep)))
    return `The log differs ${from}, but its path cannot be followed without ${partsText(lacking)}. Log that too.`;
  if (blame.explainsLittle || unread & PART.pc)
    return `No reading of the log explains most of its steps, ${from}. Check that it is of this program, at this address, or state its format.`;
  if (unread & (REGISTER_PARTS | ~reading.unread)) return unreadText(unread);
  const unseen = blame.spoilt & FLAG_PARTS & ~flagsSeen & ~ignored.parts;
  if (unseen && [layout, guessLayout(flagLines.concat(recentLines).join("\n"))].some((it) => it?.columns.some(mayLack)))
    return `The log never shows ${partsText(unseen)}: the emulator may not set that, or not print it. Print each flag as a digit, or ignore that.`;
  // A line for the reset, and then a few that are missing, spoil only the first step.
  const skips = last && (timing.pc === "executed" ? last.number + +last.isLate === 1 : !last.number && !last.opcode);
  // An earlier fault may have led to a start that we do not reach. A game may stray, but must show that it lives.
  const isAdrift = isPlaced && (reference.cpm || (!first && devices.interrupts < 2));
  if (!isAdrift && (!skips || blame.patches[0])) return undefined;
  return "The log's first lines are not those of our run. Log every instruction from the program's start.";
}

/** Why a log that shows no fault is still no proof that there is none. */
export function flawOf({ status, agreed, line, gaps, reading, blame, hasVaried }: Follower, { damaged }: LogReader) {
  const [unread, [patch], [gap]] = [reading.unread & ~reading.ignored.parts, blame.patches, gaps];
  const suspect = gap ? `${instructionText(gap.before)} at ${hex(gap.at, 4)}H` : "one of them";
  if (status === "abandoned") return `Stopped at line ${grouped(line)}, long after the last new fault.`;
  if (status === "astray")
    return `Stopped at line ${grouped(line)}, where the log uses memory whose contents are unknown.`;
  if (status === "slid") return "The log runs on from address 5 through empty memory. It needs a working RET there.";
  if (status === "lost" && damaged[0])
    return `Line ${grouped(damaged[0])} cannot be read: it is cut off, or lacks fields that the other states have.`;
  if (unread) return unreadText(unread);
  if (patch)
    return `At ${hex(patch.at, 4)}H, on line ${grouped(patch.line)}, the log seems to run other bytes than the program has. If your emulator patches it after loading, patch the file too; if not, a store may have gone astray.`;
  if (status === "lost" || gap)
    return `The log seems to leave out instructions before line ${grouped(gap?.line ?? line)}, unless ${suspect}, an IN or OUT with no line, or an interrupt goes wrong there. Check that it has every instruction of this program.`;
  if (status === "blind") return `At line ${grouped(line)} the program reads a line of input that a log cannot show.`;
  if (agreed === 0) return tooFew(agreed);
  return hasVaried ? undefined : "The fields that were compared never change, which shows nothing. Log PC too.";
}

/** The same, for one that does not reach a program's end. */
export function cutOf(follower: Follower, reader: LogReader, { partial, partialHint = "say so" }: CompareOptions) {
  const { status, departure, agreed, line, reference, stepper } = follower;
  const [{ now }, trailing, lines] = [stepper, reader.line - line, reader.recentLines];
  const instruction = `at ${instructionText(now)} (opcode ${hex(bytesOf(now)[0]!, 2)}) at ${hex(now[SLOT.pc]!, 4)}H`;
  const place = status === "away" || reference.inSystem(now[SLOT.pc]!) ? "in a call to CP/M" : instruction;
  const stops = `The log stops ${place}, on line ${grouped(line)}`;
  if (reader.damaged.length > 1 || trailing > Math.min(MOST_TRAILING_LINES, 2 * agreed))
    return `${stops}: the ${counted(trailing, "line")} after it cannot be read as states.`;
  if (status === "away" && line - departure!.line > MOST_TRAILING_LINES)
    return `The log goes into CP/M on line ${grouped(departure!.line)}, and never comes back. It may have gone astray.`;
  const said = strangeLine(lines.splice(lines.length - trailing), lines);
  if (partial || !(reference.cpm || said)) return agreed < FEWEST_COMPARED ? tooFew(agreed) : undefined;
  const why = said ? `and says "${said.trim()}"` : "before the program's end";
  return `${stops}, ${why}. The emulator may have crashed there. If the log was cut short on purpose, ${partialHint}.`;
}

export function notesOf({ notes, devices, reference, reading }: Follower, { damaged }: LogReader): string[] {
  const { cpu, cpm, timing } = reference;
  const all = [...notes].map(([what, it]) => `${what}: ${counted(it.count, "time")}, from line ${grouped(it.line)}.`);
  const isDue = !cpm && cpu.inte && cpu.cycles > timing.cyclesPerFrame && reading.layout.stride === 1;
  if (devices.interrupts > 0) all.push(`Followed the log's timing for ${counted(devices.interrupts, "interrupt")}.`);
  else if (isDue) all.push("The log takes no interrupts, so neither did we. The board has two in each frame.");
  return damaged[0] ? [...all, `Line ${grouped(damaged[0])} is no whole state, and was left out.`] : all;
}
