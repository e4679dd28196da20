import { type Failure, type Group, totals } from "./report.ts";

/** "name...... OK", as the exercisers and our self-check print for each group. */
const GROUP = /^(\S.{0,79}?)(?: ?\.+|:)\s+(?:(PASS(?:ED)?|OK)|ERROR|FAIL(?:ED)?)\b/;

/** Not "0 errors", "no failures" or "failed: 0". */
const FAILURE = /(?<!\b(?:0+|no|without) )\b(?:fail(?:s|ed|ures?)?|errors?|not ok)\b(?!: *0+\b)/i;

/** The last words of the well-known programs, and the plain ways in which others say the same. */
const SUCCESS =
  /^(?:CPU IS OPERATIONAL|(?:8080 )?Preliminary tests complete|(?:(?:all |CPU )?(?:\d+ )?tests? )?pass(?:ed)?|(?:all |CPU )?tests? OK)[.!]?$/i;

/** The exercisers print this however their groups went. */
const END_OF_GROUPS = /^Tests complete$/i;

/** The patterns see only this much of a line. */
const LONGEST_LINE = 400;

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
  private groupStart: Clock;
  private newText = "";
  private line = "";
  /** For each character of the line, how many instructions had run when it was printed. */
  private moments: number[] = [];

  constructor(clock: () => Clock) {
    this.clock = clock;
    this.groupStart = clock();
  }

  add(character: string, instruction: number): void {
    if (character === "" || character === "\r" || character === "\b") return;
    this.text += character;
    this.newText += character;
    if (character === "\n") this.endLine();
    else if (this.line.length < LONGEST_LINE && (this.line || character !== " ")) {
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
    const failureAt = (index: number, message: string) => ({ message, moment: { instruction: this.moments[index]! } });
    const [whole = "", name, passed] = GROUP.exec(line) ?? [];
    const failure = FAILURE.exec(line.slice(passed ? whole.length : 0));

    if (name && (!passed || !failure)) {
      const detail = line.slice(whole.length).replace(/^[\s*:!]+/, "");
      this.addGroup(name, passed ? [] : [failureAt(whole.length - 1, detail || line)]);
    } else if (failure) {
      this.failure ??= failureAt(failure.index, line);
    } else if (SUCCESS.test(line) || (END_OF_GROUPS.test(line) && this.groups.length > 0)) {
      this.success = line;
    }
    this.line = "";
    this.moments = [];
  }

  private addGroup(name: string, failures: Failure[]): void {
    const [start, end] = [this.groupStart, this.clock()];
    this.groupStart = end;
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
