/** A cause, put into words. */
import { hex } from "../../base/format.ts";
import { disassemble } from "../../cpu/disassembly.ts";
import { explain } from "../../cpu/manual.ts";
import { OPCODES, opcodeName } from "../../cpu/opcodes.ts";
import type { Flag } from "../../cpu/registers.ts";
import { aboutFlags } from "./causes.ts";
import { EFFECTS } from "./effects.ts";
import { DOES_NOTHING, type Finding } from "./evidence.ts";
import { cellDiffers, differs, FLAG_NAMES, OBSERVABLES, type Observable } from "./observation.ts";
import type { Aspect } from "./symptoms.ts";

/** Plain data, as `--json` prints it. */
export interface Fault {
  /** Such as "INR changes CY (8 opcodes)". */
  readonly title: string;
  readonly opcodes: readonly number[];
  /** The same, by name: "ADD", "MOV B,C". */
  readonly instructions: readonly string[];
  readonly aspects: readonly Aspect[];
  /** How many cases showed it. */
  readonly cases: number;
  readonly example: FaultExample;
  /** What the data sheet says of the example. */
  readonly rule: string;
}

export interface FaultExample {
  readonly opcode: number;
  readonly instruction: string;
  /** Such as "PC=2400 A=0F ... CY=0 [2410]=01". */
  readonly before: string;
  /** Only what differs. */
  readonly expected: string;
  readonly got: string;
  readonly line?: number;
}

const BREAKDOWNS = {
  exit: "exits",
  crash: "crashes",
  exception: "throws an error",
  hang: "hangs",
  upset: "upsets the next instruction",
} as const;

/** Titles for a flag that is wrong in many instructions. */
const FLAG_TITLES: Record<string, string> = {
  "never sets {}": "never set",
  "never sets or clears {}": "never set or cleared",
  "always sets {}": "always set",
  "inverts {}": "inverted",
  "never clears {}": "never cleared",
  "gets {} wrong": "wrong",
};

const MOST_NAMES_IN_TITLE = 4;
const MOST_MISSING_IN_TITLE = 12;
/** With fewer cases than this, almost any account of a flag would fit. */
const CASES_FOR_A_PATTERN = 3;

export function describeFault(cause: Finding, headline: string): Fault {
  const { opcodes, aspects, cases } = cause;
  const title = opcodes.length > 1 ? `${headline} (${opcodes.length} opcodes)` : headline;
  return {
    title,
    opcodes,
    instructions: namesOf(opcodes),
    aspects,
    cases,
    example: exampleOf(cause),
    rule: ruleOf(cause),
  };
}

const listed = (names: readonly string[]) => names.join(", ").replace(/, (?!.*, )/, " and ");

/** An operation's name stands for all of its opcodes. */
function namesOf(codes: readonly number[]): string[] {
  const names = codes.map((code) => {
    const { operation, documented } = OPCODES[code]!;
    const whole = OPCODES.every(
      (each) => each.operation !== operation || !each.documented || codes.includes(each.code),
    );
    return whole ? operation : !documented ? `${hex(code, 2)}H` : opcodeName(code);
  });
  return [...new Set(names)];
}

/** `finishes` says whether the emulator ever got through one of these opcodes. */
export function headlineOf(cause: Finding, finishes: boolean): string {
  const { accounts, aspects, opcodes, cases, example } = cause;
  const names = namesOf(opcodes);
  const operations = [...new Set(opcodes.map((code) => OPCODES[code]!.operation))];
  const isWide = operations.length > MOST_NAMES_IN_TITLE;
  let subject = listed(names);
  // What is missing is a list to work through, so more of it is shown.
  const isMissing = accounts[0] === DOES_NOTHING || (example.breakdown && !finishes);
  const most = isMissing ? MOST_MISSING_IN_TITLE : MOST_NAMES_IN_TITLE;
  if (names.length > most) {
    const first = names.slice(0, most - 1);
    const byName = isWide || !OPCODES[opcodes[0]!]!.documented;
    subject = byName ? listed([...first, `${names.length - first.length} more`]) : `Forms of ${listed(operations)}`;
  }
  const object = subject.replace(/^Forms/, "forms");

  if (example.breakdown) {
    const { kind } = example.breakdown;
    if (finishes) return `The emulator ${BREAKDOWNS[kind]} in some cases of ${object}`;
    return kind === "hang" || kind === "crash"
      ? `The emulator ${BREAKDOWNS[kind]} on ${object}`
      : `Not implemented: ${object}`;
  }
  const mayBeChance = aboutFlags(cause) || (aspects[0] === "result" && cause.example.line !== undefined);
  const account = (mayBeChance && cases < CASES_FOR_A_PATTERN ? accounts.at(-1) : accounts[0])!;
  if (account === DOES_NOTHING) return `Not implemented: ${object} ${names.length > 1 ? "do" : "does"} nothing`;
  const flags = listed(FLAG_NAMES.filter((flag) => aspects.includes(flag)).map((flag) => flag.toUpperCase()));
  if (isWide && account in FLAG_TITLES) return `${flags} ${aspects.length > 1 ? "are" : "is"} ${FLAG_TITLES[account]}`;
  return `${subject} ${(names.length > 1 ? plural(account) : account).replace("{}", flags)}`;
}

const plural = (account: string) =>
  account
    .replace(/^(never |always )?(\w+?)(?:(?<=sh|o)es|s)\b/, "$1$2")
    .replace("or clears", "or clear")
    .replace(" its ", " their ")
    .replace(" it ", " they ");

export function valueText(name: Observable, value: number): string {
  const digits = name === "pc" || name === "sp" ? 4 : /^[a-ehl]$/.test(name) ? 2 : 0;
  return digits && value >= 0 ? hex(value, digits) : String(value);
}

const shown = (name: Observable, value: number) =>
  `${name === "cycles" ? name : name.toUpperCase()}=${valueText(name, value)}`;

/** Whether a difference belongs to this cause, and not to another that the same case happens to show. */
function concerns({ aspects, accounts, example }: Finding, name: Observable | "store"): boolean {
  if (aspects.length === 0 || aspects.includes(name) || accounts[0] === DOES_NOTHING) return true;
  if (aspects.includes("condition")) return name === "pc";
  return aspects.includes("result") && EFFECTS[example.bytes[0]!]!.results.some((each) => each === name);
}

function exampleOf(cause: Finding): FaultExample {
  const { example } = cause;
  const { bytes, before, memory = [], breakdown, line } = example;
  const state = (when: "before" | "expected" | "got", names: readonly Observable[], cells: typeof memory) =>
    [
      ...names.map((name) => shown(name, example[when][name]!)),
      ...cells.map((cell) => `[${hex(cell.address, 4)}]=${hex(cell[when]!, 2)}`),
    ].join(" ");
  const known = OBSERVABLES.filter((name) => name !== "cycles" && before[name] !== undefined);
  const wrong = OBSERVABLES.filter((name) => differs(example, name) && concerns(cause, name));
  const stores = concerns(cause, "store") ? memory.filter(cellDiffers) : [];
  const used = memory.filter((cell) => cell.read || stores.includes(cell));
  const ending = breakdown && `it ${BREAKDOWNS[breakdown.kind]}${breakdown.said && `: ${breakdown.said}`}`;
  return {
    opcode: bytes[0]!,
    instruction: disassemble((at) => bytes[at] ?? 0, 0).text,
    before: state("before", known, used),
    expected: breakdown ? "an answer" : state("expected", wrong, stores),
    got: ending ?? state("got", wrong, stores),
    ...(line !== undefined && { line }),
  };
}

/** What the data sheet says of one flag of an instruction, or of its cycles. */
export function ruleFor(opcode: number, name: Aspect): string {
  const { flags, cycles } = explain(opcode);
  return name === "cycles" ? `It takes ${cycles}.` : (flags[name as Flag] ?? `${name.toUpperCase()} is not changed.`);
}

function ruleOf(cause: Finding): string {
  const opcode = cause.example.bytes[0]!;
  if (cause.aspects[0] !== "cycles" && !aboutFlags(cause)) return explain(opcode).summary;
  return cause.aspects.map((aspect) => ruleFor(opcode, aspect)).join(" ");
}

/** The lines that go under a fault's title. */
export function faultDetails({ title, instructions, example, rule }: Fault): string[] {
  const place = example.line === undefined ? "" : `, line ${example.line}`;
  return [
    ...(instructions.every((name) => title.includes(name)) ? [] : [`In:       ${instructions.join("; ")}`]),
    `Example:  ${example.instruction} (opcode ${hex(example.opcode, 2)}${place})`,
    `Before:   ${example.before}`,
    `Expected: ${example.expected}`,
    `Got:      ${example.got}`,
    `Rule:     ${rule}`,
  ];
}
