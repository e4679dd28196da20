/** A program that says what it is about to try must say how that went. */
import { MNEMONICS } from "./notes.ts";
import type { Failure } from "./report.ts";
import type { Meaning } from "./wording.ts";

const STARTS = /^\W*(?:testing|checking|running|starting|begin|start)\b(?! (?:completed?|done|finished)\W*$)/i;
/** These name no one test. */
const GENERAL =
  /^(?:testing|checking|running|starting|begin|start|tests?|checks?|cases?|groups?|suite|diagnostics?|self|all|the|of|and|cpu|intel|i?808[05]a?|instructions?|opcodes?|please|wait|ok|pass|passed)$/;
/** A count of cycles, or the number of a round, tells of no test. */
const OUTCOME = /passed|fail|error|mismatch/i;

/** The number of "Running 5 tests" or "(256 cases)" names nothing. */
const AMOUNT = /\d+ (?=(?:\w+ )?(?:test|check|case|group))/gi;

const subjectsOf = (line: string): string[] =>
  line
    .replace(AMOUNT, "")
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.filter((word) => !GENERAL.test(word)) ?? [];
const hasMnemonic = (subjects: readonly string[]): boolean => subjects.some((word) => MNEMONICS.has(word));

/** Whether a line is about another test than the one in hand: it names only other instructions, or begins something else. */
function movesOn(before: readonly string[], now: readonly string[], begins: boolean): boolean {
  const shared = now.filter((word) => before.includes(word));
  if (hasMnemonic(before) && hasMnemonic(now)) return !hasMnemonic(shared);
  return begins && shared.length < before.length;
}

interface Attempt {
  readonly quote: Failure;
  readonly subjects: readonly string[];
  /** It ends in dots or names an instruction, where "Testing arithmetic" may only head other tests. */
  readonly isOneTest: boolean;
}

export class Attempts {
  private open: Attempt | undefined;
  private dropped: Failure | undefined;
  private hasResults = false;
  /** A claim or a count is the result of one test, and not of all, if more tests follow. */
  private hasSummary = false;

  /** The line that began a test of which nothing more was heard. Where no test reports, a claim of success covers them all. */
  get unanswered(): Failure | undefined {
    return (this.hasResults ? this.dropped : undefined) ?? this.open?.quote;
  }

  /** `quote` gives nothing for a line that the user calls a note. */
  see(line: string, meaning: Meaning["kind"], quote: () => Failure | undefined): void {
    const subjects = subjectsOf(line);
    const begins = STARTS.test(line) && subjects.length > 0;
    const isResult = meaning === "passed group" || meaning === "answer";
    if (isResult || (meaning === "heading" && begins)) {
      const { open } = this;
      if (open?.isOneTest && movesOn(open.subjects, subjects, begins)) this.dropped ??= open.quote;
      const quoted = isResult ? undefined : quote();
      this.open = quoted && { quote: quoted, subjects, isOneTest: line.endsWith("..") || hasMnemonic(subjects) };
      this.hasResults ||= isResult || this.hasSummary;
    } else if (meaning === "success" || (meaning === "counts" && OUTCOME.test(line))) {
      this.open = undefined;
      this.hasSummary = true;
    }
  }
}
