/** Reads a line that is nothing but counts, such as "12 passed, 0 failed" or "Error count: 0". */

const LABELS = {
  passed: /^(?:pass(?:ed|es)?|ok|good|success(?:es|ful|fully)?)$/,
  failed: /^(?:fail(?:s|ed|ing|ures?)?|errors?|mismatch(?:es)?|bad|wrong|faults?|problems?)$/,
  skipped: /^(?:skipped|warnings?)$/,
  total: /^(?:total|run|ran)$/,
  measured: /^(?:cycles|instructions)$/,
};
type Label = keyof typeof LABELS;

const FILLER =
  /^(?:all|cpu|tests?|cases?|checks?|groups?|count|num|number|is|of|found|detected|reported|occurred|with|and|there|w(?:as|ere)|ha(?:s|ve)|summary|results?|done|finished|complete|completed)$/;
/** "Test 0 failed", "Error number 0" and "00 failed" may name a test, a code or an opcode. */
const NAMED_NUMBER =
  /\b(?:test|case|check|group) \d|\bnum(?:ber)?(?: is| was)?\W*\d|^\d+: |^(?:00+ failed|failed\W+00+h?|failed 0)$/;
/** So may "Mismatch: 00" and "Failed test: 0". Beside other counts, or in the plural, a number is a count. */
const ONE_THING = /\b(?:error|fail|failure|mismatch|bad|wrong|fault|problem|test|case|check|group)\b/;
const COUNTING = /\b(?:no|none|zero|nil|nothing|without|count|total|[a-z]{3,}s)\b|\d\D+\d|^num(?:ber)? \w+\W+\d/;
const ERRORS = "(?:error|failure|mismatche|fault|problem)s";
const SOME_PASSED = String.raw`(?:(?:all|[1-9]\d*) (?:\w+ )?pass(?:ed)?|pass\w*\W+[1-9]\d*)\W+(?:and )?`;
/** "Zero" is the name of a flag too, so it is a number only in these places. Elsewhere it is a word that no tally has. */
const ZERO = new RegExp(
  [
    String.raw`\bzero(?= ${ERRORS}\b)`,
    String.raw`(?<=(?:${ERRORS}|(?:error|fail|failure) count)\W+|${SOME_PASSED}failed\W+)zero(?! ?\w)`,
    `(?<=${SOME_PASSED})zero(?= failed)`,
  ].join("|"),
  "g",
);

/** In lower case, and without the marks of code: `errorCount=0x00` and `"errors": 0` say the same as "Errors (0)". */
const plain = (line: string): string =>
  line
    .replace(/(?<=[a-z])(?=[A-Z][a-z])|_/g, " ")
    .toLowerCase()
    .replace(/\((e?s)\)/g, "$1")
    .replace(/["{}]|\b0x|\$/g, "")
    .replace(/^([a-z ]+(?:s|count)) ?(?:[([|]|->?) ?(\d+)[)\]]?$/, "$1: $2");

export interface Tally extends Partial<Record<Label, number>> {
  /** `clean` if nothing failed or fell short. */
  readonly outcome: "clean" | "failures";
}

/** Nothing for any other line, and for counts that leave some unexplained. */
export function readTally(line: string): Tally | undefined {
  const worded = plain(line);
  if (ONE_THING.test(worded) && !COUNTING.test(worded)) return undefined;
  const text = worded.replace(ZERO, "0").replace(/\b(?:no|none|nil|nothing|without)\b/g, "0");
  if (!/\d/.test(text) || NAMED_NUMBER.test(text)) return undefined;
  const counts: Partial<Record<Label, number>> = {};
  const whole = text.replace(/(\d+) ?(?:\/|of|out of) ?(\d+)/, (_, part, total) => {
    counts.total = Number(total);
    return part;
  });
  for (const clause of whole.split(/[,;|()[\]!]|\.(?: |$)| - /)) {
    const pairs = pairsIn(clause);
    if (!pairs) return undefined;
    for (const [label, count] of pairs) counts[label] = label === "total" ? count : (counts[label] ?? 0) + count;
  }

  const { passed, failed, skipped, total } = counts;
  if (failed) return { ...counts, outcome: "failures" };
  const fallsShort = passed === 0 || total === 0 || (passed !== undefined && total !== undefined && passed !== total);
  const saysSomething =
    /[a-z]{2}/.test(text) && (total === undefined || Object.keys(counts).length > 1 || /tests\b/.test(text));
  return saysSomething && !skipped && !fallsShort ? { ...counts, outcome: "clean" } : undefined;
}

/** Labels and numbers alternate, in either order. One more may lead: a total, or a word such as "OK". */
function pairsIn(clause: string): [Label, number][] | undefined {
  const tokens: (Label | number)[] = [];
  for (const word of clause.split(/[\s:=*.]+/).filter((word) => word !== "" && !FILLER.test(word))) {
    const label = (Object.keys(LABELS) as Label[]).find((name) => LABELS[name].test(word));
    if (!label && !/^\d+h?$/.test(word)) return undefined;
    // "Total errors" counts errors.
    if (label && tokens.at(-1) === "total") tokens.pop();
    tokens.push(label ?? Number.parseInt(word, 10));
  }
  const pairs: [Label, number][] = [];
  if (tokens.length % 2 === 1) {
    const lead = tokens.shift();
    if (typeof lead === "number" && /tests|cases|checks|groups/.test(clause)) pairs.push(["total", lead]);
    else if (lead !== "passed") return undefined;
  }
  for (let at = 0; at < tokens.length; at += 2) {
    const [label, count] = typeof tokens[0] === "number" ? [tokens[at + 1], tokens[at]] : [tokens[at], tokens[at + 1]];
    if (typeof label !== "string" || typeof count !== "number") return undefined;
    pairs.push([label, count]);
  }
  return pairs;
}
