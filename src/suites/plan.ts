/** A program that says how many tests it has must account for them all. */
import type { Failure } from "./report.ts";
import { readTally } from "./tally.ts";
import type { Meaning } from "./wording.ts";

/** "Running 5 tests" or "(5 tests)", but not "Running 8080 tests", "Running 16 bit tests" or "# 2 Jump tests". */
const ANNOUNCED =
  /(?:(?:^\W*|\(|\btest, )(?=\d+ (?:tests|checks|(?:test )?groups)\b)|(?:ing|begin|start)(?: all| the)? )(?!808[05])(\d+) (?!bit)(?:\w+ ){0,2}(?:test|check|case|group)s?\W*$/i;
/** "Total tests: 5" and "Tests run: 5". */
const TOTAL = /^\W*(?:total |number of )?tests(?: run)?\W+(\d+)\W*$/i;
/** "Test 2 of 3" or "[2/3]". */
const NUMBERED =
  /(?:^\W*|\b(?:test|check|case|group|step|part|stage) )(?!808[05])(\d+)(?: of | ?\/ ?)(\d+)\b(?![ -]bit)/i;
const TESTS_IN_GROUP = /\((\d+) (?:test|check|case)s\)/i;

export class Plan {
  private announcement: Failure | undefined;
  private announced = 0;
  private groups = 0;
  private counted = 0;
  private isClaimed = false;
  /** Whether the last of some numbered tests has begun. */
  private isLast = false;
  private broken: Failure | undefined;
  private unfinished: Failure | undefined;

  /** The line that promised more than came. Where nothing at all is counted, a claim of success stands. */
  get shortfall(): Failure | undefined {
    const shown = Math.max(this.groups, this.counted);
    const isShort = shown < this.announced && (shown > 0 || !this.isClaimed);
    return this.broken ?? this.unfinished ?? (isShort ? this.announcement : undefined);
  }

  /** `quote` gives nothing for a line that the user calls a note. */
  see(line: string, meaning: Meaning["kind"], quote: () => Failure | undefined): void {
    const tally = readTally(line.replace(/^[#=*\s-]+|[#=*\s-]+$/g, ""));
    // A total after an announcement or a group is a summary.
    const isFirst = !this.announcement && this.groups === 0;
    const [, count] =
      (meaning === "passed group" || (tally && !isFirst) ? undefined : (ANNOUNCED.exec(line) ?? TOTAL.exec(line))) ??
      [];
    const [, part, whole] = NUMBERED.exec(line) ?? [];
    if (whole && !tally) [this.unfinished, this.isLast] = [quote(), Number(part) >= Number(whole)];
    if (this.isLast && !["harmless", "heading", "completion"].includes(meaning)) this.unfinished = undefined;
    const ofGroups = /groups?\W*$/i.test(this.announcement?.message ?? "");
    if (meaning === "passed group") this.groups += ofGroups ? 1 : Number(TESTS_IN_GROUP.exec(line)?.[1] ?? 1);
    this.isClaimed ||= meaning === "success";
    if (count) {
      // One announcement may head another.
      if (this.groups + this.counted > 0 && !this.unfinished) this.broken ??= this.shortfall;
      [this.announcement, this.announced, this.groups, this.counted] = [quote(), Number(count), 0, 0];
    } else this.counted = Math.max(this.counted, tally?.passed ?? tally?.total ?? 0);
  }
}
