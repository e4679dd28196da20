/** Lists the faults in another emulator's log. It streams, and keeps only the latest lines. */
import { counted, grouped } from "../../base/format.ts";
import type { Engine } from "../../engine/cpu.ts";
import { type Chunks, inUtf8 } from "../../open/text.ts";
import { Reference, type ReferenceProgram } from "../reference.ts";
import type { LogFault, LoggedStep } from "./blame.ts";
import { type Scene, sceneOf, summaryOf } from "./difference.ts";
import { cutOf, doubtOf, flawOf, notesOf } from "./doubts.ts";
import { Follower } from "./follower.ts";
import { readIgnored } from "./ignore.ts";
import { LogReader } from "./reader.ts";
import { chooseReading, describeReading, SAMPLE_BYTES } from "./reading.ts";

export interface CompareOptions {
  readonly engine?: Engine;
  /** Fields, devices and instructions. */
  readonly ignore?: readonly string[];
  /** The log's layout, as a template. */
  readonly format?: string | undefined;
  /** Whether the log was cut short on purpose. */
  readonly partial?: boolean;
  /** How the user says that, such as "add --partial". */
  readonly partialHint?: string;
  /** For a log that may have no end: the reading stops once this many lines have shown no new fault. */
  readonly patience?: number | undefined;
  /** Hears how many lines have been read, after each chunk. */
  onProgress?(lines: number): void;
}

/** With the scene of its first fault, if it differs. */
export interface Comparison extends Partial<Scene> {
  readonly log: string;
  readonly verdict: "agrees" | "differs" | "no verdict";
  readonly reason: string;
  /** How many of the log's states were found to be right. */
  readonly compared: number;
  readonly reading: readonly string[];
  readonly notes: readonly string[];
  /** In the order in which they show. */
  readonly faults: readonly LogFault[];
}

const MOST_SCENES = 40;

/** Throws a `Problem` if the log shows no registers. It may stop reading before the end. */
export async function compareLog(name: string, chunks: Chunks, program: ReferenceProgram, options?: CompareOptions) {
  const { ignore = [], engine, format, ...rest } = options ?? {};
  const [ignored, reference] = [readIgnored(ignore), new Reference(program, engine)];
  let comparer: Comparer | undefined;
  for await (const chunk of inUtf8(chunks, SAMPLE_BYTES)) {
    comparer ??= new Comparer(new Follower(reference, chooseReading(name, chunk, reference, ignored, format)));
    if (!comparer.read(chunk, rest)) return comparer.finish(name, rest);
  }
  comparer!.reader.finish();
  return comparer!.finish(name, rest);
}

class Comparer {
  readonly reader: LogReader;
  private readonly follower: Follower;
  /** By line: of the first wrong step at each address, and of the first sign of each device's fault. */
  private readonly scenes = new Map<number, Scene>();
  /** The line of the latest step or sign that was worth keeping. */
  private lastNews = Number.POSITIVE_INFINITY;

  constructor(follower: Follower) {
    this.follower = follower;
    this.reader = new LogReader(follower.reading.layout, follower.take.bind(follower));
    follower.onSuspect = (step) => this.keepScene(step);
    follower.devices.seen.onFirst = () => this.keepScene(follower.stepTo(follower.stepper.now, 0));
  }

  read(chunk: Uint8Array, { onProgress, patience }: CompareOptions): boolean {
    const [going, line] = [this.reader.read(chunk), this.reader.line];
    onProgress?.(line);
    const isStale = going && patience && line - this.lastNews > patience && this.faults().length > 0;
    if (isStale) this.follower.status = "abandoned";
    return going && !isStale;
  }

  finish(log: string, options: CompareOptions): Comparison {
    const { follower, reader, scenes } = this;
    const [isWhole, doubt] = [follower.finish(), doubtOf(follower, reader)];
    const flaw = doubt ?? flawOf(follower, reader) ?? (isWhole ? undefined : cutOf(follower, reader, options));
    const [faults, notes] = [doubt ? [] : this.faults(), notesOf(follower, reader)];
    const report = { compared: follower.agreed, reading: describeReading(follower), notes, faults };
    if (faults[0] && flaw) notes.unshift(flaw);
    if (faults[0]) return { log, verdict: "differs", ...summaryOf(faults, scenes.get(faults[0].line)), ...report };
    if (flaw) return { log, verdict: "no verdict", reason: flaw, ...report };
    const end = isWhole ? "to the program's end" : "as far as the log goes";
    const rest = follower.status === "ended" ? ` From line ${grouped(reader.line)} on, nothing was compared.` : "";
    const reason = `No difference in ${counted(follower.agreed, "instruction")}, ${end}.${rest}`;
    return { log, verdict: "agrees", reason, ...report };
  }

  private keepScene(step: LoggedStep): void {
    const { follower, reader, scenes } = this;
    const isNew = () => scenes.size < MOST_SCENES && follower.blame.wrongSteps.every(({ at }) => at !== step.at);
    this.lastNews = step.line;
    if (!scenes.has(step.line) && (step.wrong === 0 || isNew())) scenes.set(step.line, sceneOf(step, follower, reader));
  }

  private faults(): LogFault[] {
    const { blame, devices, reading, gaps } = this.follower;
    // What a device did in a gap is unknown.
    const faults = [...blame.faults, ...devices.faults.filter(({ line }) => gaps.every((gap) => line < gap.line))];
    return faults.filter(({ device }) => !reading.ignored.devices.includes(device!)).sort((a, b) => a.line - b.line);
  }
}
