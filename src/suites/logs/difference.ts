/** Explains a state that our CPU cannot reach. */
import { hex } from "../../base/format.ts";
import { disassemble } from "../../cpu/disassembly.ts";
import { explain } from "../../cpu/manual.ts";
import { OPCODES } from "../../cpu/opcodes.ts";
import { FLAG_BITS, type Flag } from "../../cpu/registers.ts";
import { type Field, FLAGS, isWord, REGISTER_FIELDS, Slot, type State } from "./fields.ts";
import type { Follower } from "./follower.ts";
import { codeAt } from "./stepper.ts";
import type { Route } from "./walker.ts";

/** A register, a flag, the cycles or the opcode, as text. */
interface Row {
  readonly name: string;
  readonly before: string;
  readonly expected: string;
  readonly got: string;
  readonly differs: boolean;
}

export interface Fault {
  readonly address: number;
  readonly instruction: string;
  readonly rows: readonly Row[];
  /** What the data sheet says of the instruction, and of each flag that is wrong. */
  readonly rules: readonly string[];
  readonly hints: readonly string[];
  /** Whether the instruction is the one before the last state that agreed, as when only the next line shows a jump. */
  readonly isEarlier: boolean;
  readonly readsMemory: boolean;
}

const row = (name: string, before: string, expected: string, got: string): Row => ({
  name,
  before,
  expected,
  got,
  differs: expected !== got,
});

/** Leaves the machine at the last state that agreed. */
export function explainFault(follower: Follower, log: State): Fault {
  const { stepper, matcher } = follower;
  const { cpu } = stepper;
  const weigh = (route: Route) => rowsOf(follower, log, route).filter(({ differs }) => differs).length;
  let best: { route: Route; weight: number } | undefined;
  for (const route of follower.routes(log)) {
    // Only a route that arrives at the log's address is likelier than the plain one.
    if (!follower.walker.walk(route, log) || (best && !(matcher.hasPc && matcher.pcMatches(log)))) continue;
    const weight = weigh(route) + (matcher.pcMatches(log) ? 0 : 1);
    if (!best || weight < best.weight) best = { route, weight };
  }

  const route = best?.route ?? { moves: "" };
  follower.walker.walk(route, log);
  const isEarlier = !best || (matcher.timing.pc === "executed" && !matcher.pcMatches(log));
  const [address, code] = isEarlier ? [follower.agreedAt, follower.agreedCode] : [matcher.ranAt, matcher.ranCode];
  const all = rowsOf(follower, log, route);
  const rows = isEarlier && best ? [{ ...all[0]!, before: hex(address, 4) }] : all;
  const bytesDiffer = rows.some(({ name, differs }) => differs && name.startsWith("bytes"));
  const ran = route.moves.includes("I") || isEarlier ? code : 0xc7 | (route.vector! << 3);
  stepper.undo();

  const { text } = disassemble((at) => (ran >> (8 * at)) & 0xff, 0);
  const wrong = rows.filter(({ differs }) => differs).map(({ name }) => name.toLowerCase());
  const memory = best && wrong.some((name) => name !== "cycles") ? memoryHint(follower, ran, isEarlier) : undefined;
  const hints = [
    route.moves.includes("R") && `The log takes an interrupt here, RST ${route.vector}.`,
    !best && "Only an interrupt ends HLT, and the log goes on without one that the CPU would accept.",
    !cpu.inte &&
      isLikeInterrupt(follower, log) &&
      "This looks like an interrupt, but interrupts are disabled: reset, DI and each interrupt disable them until EI.",
    bytesDiffer &&
      "The log's memory holds another instruction: it ran another program, or an earlier store went astray.",
    !bytesDiffer && memory,
  ].filter((hint) => typeof hint === "string");
  return {
    address,
    instruction: text,
    rows,
    rules: rulesOf(ran & 0xff, wrong),
    hints,
    isEarlier,
    readsMemory: memory !== undefined,
  };
}

function rowsOf(follower: Follower, log: State, route: Route): Row[] {
  const { matcher, stepper } = follower;
  const { now, marked } = stepper;
  const shown = (field: Field) => matcher.fields.includes(field);
  const number = (field: Field, value: number) => (value < 0 ? String(value) : hex(value, isWord(field) ? 4 : 2));
  const values = (field: Field, expected = now[Slot[field]]!) =>
    row(
      field.toUpperCase(),
      number(field, marked[Slot[field]]!),
      number(field, expected),
      number(field, log[Slot[field]]!),
    );
  const bit = (state: State, flag: Flag) => String((state[Slot.f]! >> FLAG_BITS[flag]) & 1);

  const rows = shown("pc") ? [values("pc", matcher.pcMatches(log) ? log[Slot.pc] : matcher.expectedPc())] : [];
  rows.push(...REGISTER_FIELDS.filter(shown).map((field) => values(field)));
  for (const flag of FLAGS.filter((flag) => (matcher.flags >> FLAG_BITS[flag]) & 1)) {
    rows.push(row(flag.toUpperCase(), bit(marked, flag), bit(now, flag), bit(log, flag)));
  }
  if (shown("cycles") && follower.isTimed(route)) {
    const taken = now[Slot.cycles]! - marked[Slot.cycles]!;
    rows.push(row("cycles", "", String(taken), String(matcher.cyclesMatch(log) ? taken : matcher.cyclesTaken(log))));
  }
  const code = matcher.pcMatches(log) && matcher.code(log);
  if (code) {
    const bytes = (all: number) =>
      Array.from({ length: code.bytes }, (_, at) => hex((all >> (8 * at)) & 0xff, 2)).join(" ");
    rows.push(row(`bytes at ${hex(code.address, 4)}`, "", bytes(code.expected), bytes(code.got)));
  }
  return rows;
}

function rulesOf(opcode: number, wrong: readonly string[]): string[] {
  const { summary, flags, cycles } = explain(opcode);
  return [
    summary,
    ...FLAGS.filter((flag) => wrong.includes(flag)).map(
      (flag) => flags[flag] ?? `${flag.toUpperCase()} is not changed.`,
    ),
    ...(wrong.includes("cycles") ? [`It takes ${cycles}.`] : []),
  ];
}

function isLikeInterrupt({ stepper, matcher }: Follower, log: State): boolean {
  const lowered = stepper.cpu.sp - log[Slot.sp]!;
  const atVector = matcher.hasPc && log[Slot.pc]! >= 8 && log[Slot.pc]! < 0x3c && log[Slot.pc]! % 8 < 2;
  return atVector && matcher.fields.includes("sp") && lowered >= 2 && lowered <= 4;
}

/** A log shows no memory, so a wrong store comes to light only when something reads it. */
function memoryHint({ stepper }: Follower, code: number, isEarlier: boolean): string | undefined {
  const { operation, operands } = OPCODES[code & 0xff]!;
  const state = isEarlier ? stepper.earlier : stepper.marked;
  let address: number | undefined;
  if (/^(POP|RET|Rcc|XTHL)$/.test(operation)) address = state[Slot.sp];
  else if (/^(LDA|LHLD)$/.test(operation)) address = code >> 8;
  else if (operation === "LDAX") address = state[operands[0] === "B" ? Slot.bc : Slot.de];
  else if (operands.at(-1) === "M" && operation !== "MVI") address = state[Slot.hl];
  if (address === undefined) return undefined;
  const held = codeAt(stepper.cpu, address);
  const bytes = `${hex(held & 0xff, 2)} ${hex((held >> 8) & 0xff, 2)}`;
  return `It reads memory at ${hex(address, 4)}H, where ours has ${bytes}. If yours differs, the fault is in whatever last wrote there.`;
}
