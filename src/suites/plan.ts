/** A program that says how many tests it has must account for them all. */
import type { Failure } from "./report.ts";
import { readTally } from "./tally.ts";

/** "Running 5 tests" or "(5 tests)", but not "Running 8080 tests" or "Running 16 bit tests". */
const ANNOUNCED =
  /(?:^\W*|\(|(?:ing|begin|start)(?: all| the)? )(?!808[05])(\d+) (?!bit)(?:\w+ ){0,2}(?:test|check|case|group)s?\W*$/i;
/** "Total tests: 5" and "Tests run: 5". */
const TOTAL = /^\W*(?:total |number of )?tests(?: run)?\W+(\d+)\W*$/i;
/** "Test 2 of 3" or "[2/3]". */
const NUMBERED = /(?:^\W*|\b(?:test|check|case|group|step|part|stage) )(\d+)(?: of | ?\/ ?)(\d+)\b(?![ -]bit)/i;

export class Plan {
  private announcement: Failure | undefined;
  private announced = 0;
  private groups = 0;
  private counted = 0;
  private broken: Failure | undefined;
  private unfinished: Failure | undefined;

  /** The line that promised more than came. Where nothing at all is counted, a claim of success stands. */
  get shortfall(): Failure | undefined {
    const shown = Math.max(this.groups, this.counted);
    return this.broken ?? this.unfinished ?? (shown > 0 && shown < this.announced ? this.announcement : undefined);
  }

  /** `quote` gives nothing for a line that the user calls a note. */
  see(line: string, isGroup: boolean, quote: () => Failure | undefined): void {
    const tally = readTally(line.replace(/^[#=*\s-]+|[#=*\s-]+$/g, ""));
    // A total after an announcement or a group is a summary.
    const isFirst = !this.announcement && this.groups === 0;
    const [, count] = (tally && !isFirst ? undefined : (ANNOUNCED.exec(line) ?? TOTAL.exec(line))) ?? [];
    const [, part, whole] = NUMBERED.exec(line) ?? [];
    if (whole && !tally) this.unfinished = Number(part) < Number(whole) ? quote() : undefined;
    if (isGroup) this.groups++;
    if (count) {
      this.broken ??= this.unfinished ? undefined : this.shortfall;
      [this.announcement, this.announced, this.groups, this.counted] = [quote(), Number(count), 0, 0];
    } else this.counted = Math.max(this.counted, tally?.passed ?? tally?.total ?? 0);
  }
}
