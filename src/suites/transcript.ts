import { Attempts } from "./attempts.ts";
import type { LinePosition } from "./notes.ts";
import { Plan } from "./plan.ts";
import { type Failure, type Group, totals } from "./report.ts";
import { readTally } from "./tally.ts";
import { meaningOf } from "./wording.ts";

/** A report quotes this much of a line. */
const LONGEST_QUOTE = 400;
/** The lines of one summary. */
const MOST_COUNTS = 8;
const LONE_NONE = /^\W*(?:0+h?|none|zero|nil|nothing)\W*$/i;
/** A row of a table: figures with a zero among them, perhaps after a name. */
const ROW_WITH_ZERO = /^(?=.*\b0+\b)(?:\W*\w+(?:[ ,/][a-z]+)*)?(?:[^\w=:]+[\da-f]+\b)+\W*$/i;
const COLUMNS =
  /^(?!.*[\d!]).*(?:pass|\bok\b|total|errors|failures|mismatches|s\W*:$|^\W*(?:test|name|group|flag|mnemonic|op|opcode|instr\w*)(?:\s\s|\t|,| ?\|))/i;
const LIST_HEADING =
  /^\D*(?<!with )(?:(?:errors|failures|mismatches|(?:failed|failing|bad) \w+s)\b[a-z ]*:| (?:counts?|totals?|summary)\W*)$/i;
/** An entry whose only figure is zero, perhaps out of some total. */
const ENTRY_OF_NONE = /^[^1-9]*\b(?:0+h?|none|zero|nil)(?:\/\d+)?\W*$/i;

/** Whether a line with a failure's word may only be a heading, to judge by the next. A list may be empty. */
const mayBeHeading = (line: string, next: string, isEnd: boolean): boolean =>
  LONE_NONE.test(next) ||
  (COLUMNS.test(line) && ROW_WITH_ZERO.test(next)) ||
  (LIST_HEADING.test(line) && (isEnd || ENTRY_OF_NONE.test(next)));

interface Clock {
  readonly cycles: number;
  readonly instructions: number;
  readonly milliseconds: number;
}

/** Reads what a test program prints, line by line, for evidence of how it went. */
export class Transcript {
  text = "";
  readonly groups: Group[] = [];
  /** The first line outside a group that reports a failure. */
  failure: Failure | undefined;
  /** The line that says that the program got to its end and found nothing wrong. */
  success: string | undefined;

  private readonly clock: () => Clock;
  private readonly notes: readonly string[];
  private readonly plan = new Plan();
  private readonly attempts = new Attempts();
  private groupStart: Clock;
  private place: LinePosition = "opening";
  private unread: Failure | undefined;
  /** Only a claim of success, or other counts, show that it is a count. */
  private loneZero: Failure | undefined;
  private hasSummary = false;
  /** The lines since the last group that hold one count each. They are read together. */
  private counts: string[] = [];
  private newText = "";
  private line = "";
  private lastLine = "";
  /** For each character of the line, how many instructions had run when it was printed. */
  private moments: number[] = [];

  /** A line that starts with one of `notes` is never in doubt. */
  constructor(clock: () => Clock, notes: readonly string[] = []) {
    this.clock = clock;
    this.notes = notes;
    this.groupStart = clock();
  }

  /** A line that may or may not report a failure. */
  get doubt(): Failure | undefined {
    return (
      this.unread ?? this.plan.shortfall ?? this.attempts.unanswered ?? (this.hasSummary ? undefined : this.loneZero)
    );
  }

  /** The program is about to work something out, so whatever it prints from now on may be a result. */
  endOpening(): void {
    if (this.place === "opening") this.place = "first line";
  }

  add(character: string, instruction: number): void {
    if (character === "" || character === "\r" || character === "\b") return;
    this.text += character;
    this.newText += character;
    if (character === "\n") this.endLine();
    else if (this.line || character.trim()) {
      this.line += character;
      this.moments.push(instruction);
    }
  }

  /** What has been added since the last call. */
  takeNewText(): string {
    const { newText } = this;
    this.newText = "";
    return newText;
  }

  endLine(): void {
    const line = this.line.trimEnd();
    const quoted = (at: number, message = line): Failure => {
      const from = message.length > LONGEST_QUOTE ? Math.max(0, at - LONGEST_QUOTE / 2) : 0;
      return { message: message.slice(from, from + LONGEST_QUOTE), moment: { instruction: this.moments[at]! } };
    };
    const meaning = meaningOf(line, this.place);
    const { kind } = meaning;
    const doubted = () => (this.notes.some((start) => line.startsWith(start)) ? undefined : quoted(0));

    const isEnd = kind === "success" || kind === "completion";
    if (
      this.failure?.message === this.lastLine &&
      line.length <= LONGEST_QUOTE &&
      mayBeHeading(this.lastLine, line, isEnd)
    )
      [this.unread, this.failure] = [this.unread ?? this.failure, undefined];
    if (kind === "passed group") this.addGroup(meaning.name, []);
    else if (kind === "failed group") this.addGroup(meaning.name, [quoted(meaning.at, meaning.detail)]);
    else if (kind === "failure") this.failure ??= quoted(meaning.at);
    else if (kind === "lone zero") this.loneZero ??= doubted();
    else if (kind === "success" || (kind === "completion" && this.groups.length > 0)) this.success = line;
    const isSummary = kind === "success" || kind === "counts";
    if (this.fallsShort(line, isSummary) || kind === "doubt") this.unread ??= doubted();
    if (line.length <= LONGEST_QUOTE) for (const reader of [this.plan, this.attempts]) reader.see(line, kind, doubted);
    this.hasSummary ||= isSummary;

    if (this.groups.length > 0 || this.success !== undefined) this.place = "later";
    else if (/\w/.test(line)) this.place = "before results";
    if (/\w/.test(line)) this.lastLine = line;
    this.line = "";
    this.moments = [];
  }

  /** "Tests run: 12" and "Passed: 11" are each harmless alone. */
  private fallsShort(line: string, isSummary: boolean): boolean {
    if (!isSummary || !/^\D*\d+\D*$/.test(line)) return false;
    this.counts = [...this.counts.slice(1 - MOST_COUNTS), line];
    return this.counts.length > 1 && readTally(this.counts.join(", "))?.outcome !== "clean";
  }

  private addGroup(name: string, failures: Failure[]): void {
    const [start, end] = [this.groupStart, this.clock()];
    this.groupStart = end;
    this.counts = [];
    this.groups.push({
      name: name.replace(/\.+$/, ""),
      verdict: failures.length > 0 ? "fail" : "pass",
      ...totals(
        end.cycles - start.cycles,
        end.instructions - start.instructions,
        end.milliseconds - start.milliseconds,
      ),
      failures,
    });
  }
}
