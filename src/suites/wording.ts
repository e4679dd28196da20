/**
 * What one line of a test program's output says. No list could hold every way to word a failure, so it is the harmless
 * lines that must be recognised. Any other is in doubt.
 */
import { isTitle, type LinePosition, onlyNames } from "./notes.ts";
import { readTally } from "./tally.ts";

export type Meaning =
  | { readonly kind: "success" | "completion" | "harmless" | "doubt" }
  /** "Testing SUB...", and a good result that is no group: "OK" or "SUB: 0 errors". */
  | { readonly kind: "heading" | "answer" }
  /** Counts with nothing amiss in them. A lone zero, as in "0 FAILED", may instead be the number of what failed. */
  | { readonly kind: "counts" | "lone zero" }
  /** `at` is where in the line the failure shows. */
  | { readonly kind: "failure"; readonly at: number }
  | { readonly kind: "passed group"; readonly name: string }
  | { readonly kind: "failed group"; readonly name: string; readonly at: number; readonly detail: string };

const words = (list: string) => new RegExp(`(?<![a-z])(?:${list})(?![a-z])`, "i");

/** The first two count inside a longer word too, as in TEST_FAILED. */
const FAILURE = new RegExp(
  `fail(?:s|ed|ing|ures?)?|errors?|${words("not ok|bad|wrong|incorrect|mismatch(?:es|ed)?|err").source}`,
  "gi",
);
/** A failure's word that only names what is tested. */
const TOPIC = /(?:error|failure)[ -](?:handling|flags?|paths?|free)/gi;
/** Words that may report a failure, and so spoil the name of a program or a group. */
const WORRY = new RegExp(
  `!=|<>|\\?|n't|${
    words(
      "not?|never|cannot|un(?:able|expected|implemented|known|supported|successful)|expect(?:ed|ing)?|exp|got|gave|found|" +
        "should|instead|but|differs?|invalid|illegal|missing|lost|broken?|fault[sy]?|bug(?:s|gy)?|problems?|corrupt(?:ed)?|" +
        "abort(?:ed|ing)?|panic|fatal|crash(?:ed)?|assert(?:ion)?|timeout|timed out|skip(?:ped)?|stopped|halted|warnings?|" +
        "disagrees?|discrepanc(?:y|ies)|miscompare[sd]?|unequal|trouble|exception|trap(?:ped)?|violat(?:ed|ion)|false|none|" +
        "oops|ng|ko|nok|nope|defect(?:ive)?|fehler|nicht|niet|non|pas|erreur|fallo",
    ).source
  }`,
  "i",
);

/** "name...... RESULT detail" or "name: RESULT detail", as the exercisers and our self-check print. */
const GROUP = /^(\S.{0,79}?)( ?\.+\s+| ?\.{3,}|:\s+)(?=[^\s.])/;
const PASSED = /^\[? ?(?:pass(?:ed)?|ok)\b ?\]?[.!]?\s*/i;
/** "ADD - OK", "ADD OK", "Test 3 passed", "[PASS] ADD", "PASS: ADD" and "ok 3 - ADD". */
const PASSED_GROUPS = [
  /^([a-z][^:=]{0,79}?)(?: +- +|\s\s+|\t)\[? ?(?:pass(?:ed)?|ok) ?\]?[.!]?$/i,
  /^(?!zero pass)((?:testing )?[a-z][\w,]*(?: tests?| #?\d+)?) \[?(?:pass(?:ed)?|ok)\]?[.!]?$/i,
  /^(?:\[ *(?:pass(?:ed)?|ok) *\]|(?:pass(?:ed)?|ok):|ok \d+ -) +([a-z][^:=]{0,79})$/i,
];
/** What stands before "passed" may say how much did, and be no name. */
const AMOUNT =
  /^(?:(?:\d+|zero) (?:tests|cases|checks)|only|just|some|few|most(?:ly)?|half|part(?:ial)?ly|almost|nearly|hardly|barely|nothing)\b/i;
/** A name with a break or a verb in it may tell of another test, and a word before "tests" of how many. */
const CLAUSE = /[;#!]|[,.] |\w{3}ed\b|^\w+ tests$/i;
const CHECKSUM = /^crc(?: is)?:? ?[\da-f]+$/i;

/** The last words of the well-known programs, and the plain ways in which others say the same. */
const SUCCESS =
  /^(?:CPU IS OPERATIONAL|(?:8080 )?Preliminary tests complete|(?:(?:all |CPU )?(?:([1-9]\d*)(?:(?:\/| of )\1)? )?tests? )?pass(?:ed)?(?: successfully)?|(?:all |CPU )?tests? OK)\b[.!]*/i;
/** "Pass 2" may be the second round, and is no claim. Beside "Fail", or before "tests", the number is a count. */
const ROUND = /^pass\W*\d\w*\b(?! (?:test|check|case|group)s?\b|.*\bfail(?:ed)?\b)/i;
const ORNAMENT = /^[-=*]+ *| *[-=*]+$/g;
/** The exercisers print this however their groups went. */
const COMPLETION = /^Tests complete[.!]?$/i;

const LONE_ZERO = /^(?:0 failed|failed ?[:=] ?0)[.!]?$/i;

/** What sets a note or a heading apart. */
const NOTE_MARKS = /^#+ *|^[-=*]{2,} *| *[-=*#]{2,}$/g;
const HEADING = /^(?:testing|checking|running|starting|begin|start|end)\b[^:]*:?$/i;
/** A rule, dots, or a word of parting. */
const FILLER = /^(?:[-=.*_#~+ ]*|done|finished|(?:good)?bye)[.!]?$/i;
/** CPUTEST ticks off its stages with these. */
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Longer than this, a line is searched only for failures. */
const LONGEST_LINE = 400;

/** `line` has no space at either end. */
export function meaningOf(line: string, place: LinePosition): Meaning {
  if (line.length > LONGEST_LINE) return failureIn(line) ?? { kind: "doubt" };
  return asResult(line) ?? asGroup(line) ?? asPassedGroup(line) ?? asNote(line, place);
}

function asResult(line: string): Meaning | undefined {
  const bare = line.replace(ORNAMENT, "");
  if (COMPLETION.test(bare)) return { kind: "completion" };
  const [success] = SUCCESS.exec(bare) ?? [];
  if (success === bare) return { kind: "success" };
  const { outcome, passed } = readTally(bare.replace(NOTE_MARKS, "")) ?? {};
  const isClaim = success && !(passed && ROUND.test(bare));
  if (outcome === "clean") return { kind: isClaim ? "success" : LONE_ZERO.test(bare) ? "lone zero" : "counts" };
  if (outcome === "failures") return { kind: "failure", at: Math.max(0, line.search(FAILURE)) };
  return undefined;
}

function asNote(line: string, place: LinePosition): Meaning {
  const failure = failureIn(line);
  if (failure) return failure;
  const text = line.replace(NOTE_MARKS, "");
  if (/^ok[.!]?$/i.test(line)) return { kind: "answer" };
  if (HEADING.test(text) && onlyNames(text)) return { kind: "heading" };
  const isNote =
    FILLER.test(line) ||
    (line.length >= 3 && ALPHABET.startsWith(line)) ||
    (text !== line && onlyNames(text)) ||
    (!WORRY.test(text) && isTitle(text, place));
  return { kind: isNote ? "harmless" : "doubt" };
}

const isName = (name: string): boolean =>
  !failureIn(name) && !WORRY.test(name) && !AMOUNT.test(name) && (!CLAUSE.test(name) || onlyNames(name));

function asPassedGroup(line: string): Meaning | undefined {
  const name = PASSED_GROUPS.map((layout) => layout.exec(line)?.[1]).find(Boolean);
  return name && isName(name) ? { kind: "passed group", name } : undefined;
}

function asGroup(line: string): Meaning | undefined {
  const [head, name, leader] = GROUP.exec(line) ?? [];
  if (!head || !name || !leader || !isName(name)) return undefined;
  const result = line.slice(head.length);
  const [passed] = PASSED.exec(result) ?? [];
  const detail = result.slice(passed?.length);
  if (passed && (detail === "" || CHECKSUM.test(detail))) return { kind: "passed group", name };
  if (readTally(result)?.outcome === "clean") return passed ? { kind: "passed group", name } : { kind: "answer" };

  // After dots, "ERROR 00" is a result and its detail. After a colon, or in the plural, it may be a count.
  const [word] = result.search(FAILURE) === 0 ? result.match(FAILURE)! : [];
  if (word && ((leader.includes("..") && !/s$/i.test(word)) || failureIn(result)?.kind === "failure")) {
    const detail = result.slice(word.length).replace(/^[\s*:!]+/, "") || line;
    return { kind: "failed group", name, at: head.length + word.length - 1, detail };
  }
  return passed || leader.includes("..") ? (failureIn(line) ?? { kind: "doubt" }) : undefined;
}

const ZERO = String.raw`\b(?:(?:0x)?0+[hqobd]?|no|none|nil|zero(?! (?:flag|bit|test|check)\b)|without)\b`;
const ZERO_BEFORE = new RegExp(`${ZERO}%?\\)?(?: [\\w()]+){0,4} $|pass(?:ed)? ?/ ?$`, "i");
const ZERO_AFTER = new RegExp(`^(?:[ _]?[a-z]\\w*)?\\W+${ZERO}(?! ?(?:!=|<>))`, "i");
/** A count may be further off, as in "Errors in the first group: 0". */
const COUNTED_LATER = new RegExp(
  [
    String.raw`^(?:errors|failures|mismatches|\w+\(s\)|(?:failed|failing|bad|wrong) [a-z]+s\b|\w+ (?:count|total|tally))[a-z ]*\W+${ZERO}`,
    String.raw`^[^:=]*(?:[a-z]{2}s|count)\b[^:=]*[:=] *${ZERO}`,
    String.raw`^[^:=]+(?:: *0+|= *0)\W*$`,
  ].join("|"),
  "i",
);
/** Tests that failed are counted as errors are: "Tests failed so far = 00". */
const COUNTED_THINGS = /\b(?:test|case|check|group|opcode|instruction)s (?:that |which )?(?:have )?$/i;
/** A failure's word reports nothing if the words before it in its clause deny it or foretell it. */
const UNREAL_BEFORE = new RegExp(
  [
    String.raw`\b(?:any|neither|(?:none|0) of|not (?:a single|one))\b[\w ']*$`,
    String.raw`(?:\b(?:not|never|nothing)|n't) (?:(?:\w+ )?an? |(?:ha[sd] |was |is )?(?:go |went |gone )?)$`,
    String.raw`\b(?:(?:if|unless|when) (?:an?|it|one|there|something|anything)|will|would|prints|marks|means|indicates)\b[a-z "']*$`,
    String.raw`\b(?:on|upon|if|for|in case of|pass or|at(?= the first)) (?:an? |(?:the )?first |each )?$|^legend\b`,
  ].join("|"),
  "i",
);
/** The same of the words after it. */
const UNREAL_AFTER =
  /^(?: \w+)?(?: (?:will|would|means|indicates|prints)\b| (?:is|are) (?:print|show|list|report|mark|display)|,? if any)\D*$|^(?: were| was| did)?(?: not|n't) (?:found|detected|occur)/i;
/** The name of what passed or is about to be tried: "Parity error test... OK", "[PASS] bad opcode", "Testing bad opcodes". */
const SUBJECT = String.raw`\w[\w'/()-]*(?: [\w'/()-]+)+`;
const NAMES_A_SUBJECT = new RegExp(
  [
    String.raw`^(?:\w+ \d+[:.] )?${SUBJECT}(?: ?\.+ *|: *|\s\s+|\t| - | (?=\[)|(?<=test|check) )\[? ?(?:pass(?:ed)?|ok) ?\]?[.!]?$`,
    String.raw`^(?:\[ *(?:pass(?:ed)?|ok) *\]|(?:pass(?:ed)?|ok):|ok \d+ -) +${SUBJECT}$`,
    String.raw`^(?:testing|checking) (?:bad|wrong|error) [a-z]+\.*$`,
  ].join("|"),
  "i",
);
/** The zero of "Opcode 00 failed" is a name. */
const NAMED_ZERO = /(?:\b(?:test|case|opcode|op|step|group|check|instruction|address|at) #?|#)0+h? (?:has )?$/i;
const CONTEXT = 40;

/** A failure's word is in doubt if it may be unreal, or has a zero beside it and may be a count of none. */
function failureIn(line: string): Meaning | undefined {
  const found = [...line.replace(TOPIC, (topic) => " ".repeat(topic.length)).matchAll(FAILURE)];
  const isSubject = line.length <= LONGEST_LINE && NAMES_A_SUBJECT.test(line);
  const certain = found.find(({ 0: word, index }) => {
    const before = line.slice(Math.max(0, index - CONTEXT), index);
    const after = line.slice(index + word.length, index + word.length + CONTEXT);
    // "Failed" tells what happened, and is part of no name.
    if (isSubject && !/failed|not ok/i.test(word)) return false;
    // What has a count or an address has happened.
    const isReal = /^[1-9]\d* $/.test(before) || /^ at \w*\d/i.test(after);
    if (!isReal && (UNREAL_BEFORE.test(before) || UNREAL_AFTER.test(after))) return false;
    const counted = (COUNTED_THINGS.test(before) ? "failures" : word) + after;
    const isPlural = /^(?:errors|failures|mismatches)$/i.test(word);
    // "Zero test failed" is about the flag, but "Zero test failures" may be a count.
    const amount = isPlural ? before.replace(/\b(?:test|check) $/i, "") : before;
    const mayBeNone = ZERO_BEFORE.test(amount) || ZERO_AFTER.test(after) || COUNTED_LATER.test(counted);
    return (NAMED_ZERO.test(before) && !(isPlural && ZERO_AFTER.test(after))) || !mayBeNone;
  });
  if (certain) return { kind: "failure", at: certain.index };
  return found.length > 0 ? { kind: "doubt" } : undefined;
}
