/** Finds the dialect of a source that does not state one, or says why it cannot. */
import { hex } from "../../base/format.ts";
import type { SourceLine } from "../debug-info.ts";
import { Mistake, part } from "../mistake.ts";
import type { Pass } from "../pass.ts";
import { type Dialect, dialectLine, MAKERS, SUBJECTS, type Trait } from "./dialects.ts";
import { type Assembler, refuseOddities } from "./oddities.ts";
import type { Sign } from "./signs.ts";

interface Suspects {
  readonly likely: Dialect;
  readonly rival?: Dialect;
  /** The rival counts only where the source depends on one of these. Unless given, on anything. */
  readonly over?: readonly Trait[];
  /** Over anything else, the rival is still worth a warning. */
  readonly warns?: boolean;
}

/** Newer assemblers have taken over M80's directives, but not these. */
const M80_ALONE: readonly Trait[] = [
  "argumentEscape",
  "division",
  "emptyIsNul",
  "escapes",
  "ifdefSeesAll",
  "labelBeforeOrg",
  "missingIsZero",
  "parenthesisReads",
  "percentValue",
  "spaceEndsText",
  "spaceInArgument",
  "suffixIsName",
];

/** What a source for M80 may rely on, whatever its style. */
const M80_HABITS: readonly Trait[] = ["comparesExactly", "wraps"];

/** M80 complains of a missing END, and without ASEG it takes an ORG as an offset for the linker. */
function looksNewer(signs: ReadonlySet<Sign>): boolean {
  const isLaidOutForM80 = signs.has("segment") || (signs.has("end") && !signs.has("org"));
  return !isLaidOutForM80 && (signs.has("lower case") || signs.has("lost on m80"));
}

function suspects(signs: ReadonlySet<Sign>): Suspects {
  const [notDri, notM80] = [signs.has("not dri") || signs.has("m80"), signs.has("not m80")];
  if (signs.has("modern")) return { likely: "modern" };
  if (signs.has("intel")) return { likely: "intel" };
  if (signs.has("dri")) return notDri ? { likely: "modern", rival: "dri" } : { likely: "dri" };
  if (signs.has("m80") && notM80) return { likely: "modern", rival: "m80" };
  if (signs.has("m80")) return { likely: "m80", rival: "modern", over: M80_ALONE };
  if (notDri && notM80) return { likely: "modern" };
  if (notDri && looksNewer(signs)) return { likely: "modern", rival: "m80", over: M80_HABITS, warns: true };
  if (notDri) return { likely: "modern", rival: "m80" };
  return notM80 ? { likely: "modern", rival: "dri" } : { likely: "dri", rival: "m80" };
}

interface Outcome {
  readonly dialect: Dialect;
  readonly pass: Pass;
}

/** Most sources depend on no dialect, and are assembled only once. */
export function chooseDialect(assembleAs: (dialect: Dialect, guess?: Pass) => Pass): Pass {
  const modern: Outcome = { dialect: "modern", pass: assembleAs("modern") };
  const guess = modern.pass.diagnostics.isSound ? modern.pass : undefined;
  const passes = [modern.pass];
  const outcome = (dialect: Dialect): Outcome => {
    const pass = passes.find(({ reading }) => reading.partings(dialect).length === 0) ?? assembleAs(dialect, guess);
    passes.push(pass);
    return { dialect, pass };
  };

  const { signs } = modern.pass.reading;
  const { likely, rival, over, warns } = suspects(signs);
  const first = outcome(likely);
  const isSound = ({ pass }: Outcome): boolean => pass.diagnostics.isSound;
  const isAtStake = !over || first.pass.reading.forks.some(({ trait }) => over.includes(trait));
  if (rival && warns && !isAtStake && isSound(first)) {
    if (isSound(outcome(rival))) remarkOnDifference(first, outcome(rival), "warning");
    return first.pass;
  }
  const isContested = isAtStake || !isSound(first);
  // A source was not written for an assembler that refuses it.
  const [chosen, other] = [first, ...(rival && isContested ? [outcome(rival)] : [])].filter(isSound);
  if (!chosen) return isSound(modern) || rival ? modern.pass : first.pass;
  // A dialect is not shown by its skipping the text that has errors.
  const skips =
    chosen.pass.reading.partings("modern").some(({ trait }) => trait === "truth") ||
    (chosen.dialect === "m80" && signs.has("lost on m80") && !signs.has("m80"));
  if (rival && !other && skips && !isSound(modern)) return modern.pass;
  const isOnlyOld = likely === "dri" && rival === "m80" && isSound(modern);
  const assemblers: Assembler[] = [chosen.dialect, ...(other ? [other.dialect] : [])];
  if (signs.has("tasm") && !signs.has("not tasm")) assemblers.push("tasm");
  if (refuseOddities(chosen.pass, assemblers)) return chosen.pass;
  if (other && remarkOnDifference(chosen, other, "error")) return chosen.pass;
  if (other && refuseOddities(other.pass, assemblers)) return other.pass;
  // Nothing has ruled out a newer assembler, but only two old ones that agree outweigh it.
  if (isOnlyOld) remarkOnDifference(chosen, modern, other ? "warning" : "error");
  return chosen.pass;
}

const MOST_BYTES_SHOWN = 8;

/** Returns whether their bytes differ. */
function remarkOnDifference(one: Outcome, other: Outcome, severity: "error" | "warning"): boolean {
  if (one.pass === other.pass || one.pass.output.equals(other.pass.output)) return false;
  const { position, line } = firstDifference(one.pass, other.pass);
  const forks = one.pass.reading.partings(other.dialect);
  const fork = forks.findLast((each) => each.position <= position) ?? forks[0];
  const place = fork?.line ?? one.pass.line;
  const [given, rivalled] = describe(madeBy(one.pass, line, position), madeBy(other.pass, line, position));
  const { file, number } = place.caller ?? place;
  const which =
    line.file !== file ? `${line.file}:${line.line}` : line.line === number ? "This line" : `Line ${line.line}`;
  const makers = severity === "warning" && one.dialect === "dri" ? "ASM, MAC and M80" : MAKERS[one.dialect];
  const subjects = new Set(forks.filter((each) => each.line === place).map(({ trait }) => SUBJECTS[trait]));
  const reason = fork ? ` They differ on ${[...subjects].join(", and on ")}.` : "";
  const message = `${which} gives ${given} with ${makers}, but ${rivalled} with ${MAKERS[other.dialect]}.${reason}`;
  const remedy = `Say whose source this is: --dialect ${one.dialect} or --dialect ${other.dialect}, or add the line "${dialectLine(one.dialect)}" or "${dialectLine(other.dialect)}" to it.`;
  one.pass.diagnostics.add(severity, place, new Mistake(part({ text: place.text, at: 0 }, 0), message, remedy));
  return true;
}

/** Each one's bytes round the first that differs, or if none does, with their addresses. */
function describe(one: Made, other: Made): string[] {
  const first = one.bytes.findIndex((byte, at) => byte !== other.bytes[at]);
  const start = first < MOST_BYTES_SHOWN ? 0 : first - MOST_BYTES_SHOWN / 2;
  const end = start + MOST_BYTES_SHOWN;
  return [one, other].map(({ address, bytes }) => {
    if (bytes.length === 0) return "nothing";
    const shown = bytes.slice(start, end).map((byte) => hex(byte, 2));
    const text = `${start > 0 ? "... " : ""}${shown.join(" ")}${bytes.length > end ? " ..." : ""}`;
    return first < 0 && one.bytes.length === other.bytes.length ? `${text} at 0x${hex(address, 4)}` : text;
  });
}

type Made = ReturnType<Pass["output"]["madeAt"]>;

const isSameLine = (a: SourceLine | undefined, b: SourceLine | undefined): boolean =>
  a?.line === b?.line && a?.file === b?.file;

function madeBy({ output }: Pass, line: SourceLine, position: number): Made {
  return isSameLine(output.lines[position], line) ? output.madeAt(position) : { address: 0, bytes: [] };
}

/** A line that changes size moves every later label, so it is the one to show, even if a jump to one comes first. */
function firstDifference(one: Pass, other: Pass): { position: number; line: SourceLine } {
  const [ours, theirs] = [one.output.lines, other.output.lines];
  const positions = [...(ours.length > theirs.length ? ours : theirs).keys()];
  const position =
    positions.find((at) => !isSameLine(ours[at], theirs[at]) || ours[at]!.size !== theirs[at]!.size) ??
    positions.find((at) => ours[at]!.address !== theirs[at]!.address) ??
    positions.find((at) => `${one.output.madeAt(at).bytes}` !== `${other.output.madeAt(at).bytes}`) ??
    0;
  const [a, b] = [ours[position], theirs[position]];
  return { position, line: a && (!b || a.line <= b.line) ? a : b! };
}
