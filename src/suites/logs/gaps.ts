/** Tells lines that are missing from a log from an instruction that has gone wrong. */
import { OPCODES } from "../../cpu/opcodes.ts";
import { FLOWS, type LogState, PART, SLOT } from "./fields.ts";
import type { Follower } from "./follower.ts";
import { LONGEST_INSTRUCTION } from "./layout.ts";
import { Writer } from "./stepper.ts";

/** A count of cycles that falls further than this has been set back, and one that rises further has left a gap. */
export const MOST_STEP_CYCLES = 50;
/** Only in a gap of a few instructions are inputs taken on trust, or a long run would match nearly any state. */
const [SHORT_GAP, LONG_GAP, MOST_GAPS] = [8, 1000, 64];

/** It is only `possible` if our CPU has run on to the log's state, where one faulty operation would explain every gap. */
export function gapBefore(follower: Follower, log: LogState, address: number, isLate: boolean) {
  const { ran, cpu, cyclesTaken, stepper, reading, blame, devices, shown, gaps } = follower;
  // Past its operands, a PC that we took from the log may have stood for another instruction.
  if (reading.timing.pc === "past" && ran.number === stepper.placedAt) return "certain";
  const [{ flow, operation, condition, immediate }, { writes }] = [OPCODES[ran.opcode]!, FLOWS[ran.opcode]!];
  const isTimed = shown & ~reading.ignored.parts & PART.cycles && !reading.layout.cyclesEach && operation !== "HLT";
  const isCounted = isTimed && cyclesTaken <= LONGEST_INSTRUCTION && (immediate !== "port" || address === cpu.pc);
  const last = isCounted ? (isLate ? cpu.cycles : ran.before[SLOT.cycles]!) + cyclesTaken : Number.POSITIVE_INFINITY;
  const runsOn = () => {
    for (let count = 0; count < LONG_GAP && follower.reference.isAlive; count++)
      if (follower.matches(log, stepper.run().at, count < SHORT_GAP ? stepper.doubtful : 0)) return cpu.cycles <= last;
    return false;
  };
  const isSameCause = gaps.length < MOST_GAPS && gaps.every(({ opcode }) => OPCODES[opcode]!.operation === operation);
  if (stepper.tryOut(runsOn)) return !isTimed && isSameCause && runsOn() ? "possible" : "certain";

  // What was right before does not change its length, push more or return elsewhere; but an interrupt may hide a gap.
  const isSteady = flow === "next" || ran.writer === Writer.interrupt;
  const [next, pushed] = [FLOWS[isLate ? cpu.peek(address) : 0]!, follower.pushed(log, 0)];
  const hasPushed = pushed > (next.store === "push" || (condition && flow !== "jump") ? 2 : 0);
  const kin = blame.rightSteps.filter(({ opcode, writer }) => opcode === ran.opcode && writer === ran.writer);
  if (cpu.inte && kin.length > 1 && address !== cpu.pc && (isSteady || hasPushed)) return "certain";
  // So may an IN or OUT, if none has had a line.
  const hidesPorts = blame.rightSteps.every(({ opcode }) => OPCODES[opcode]!.immediate !== "port");
  if (kin[0] && address !== cpu.pc && follower.isPort(cpu.pc) && hidesPorts) return "certain";
  // A fault seldom changes what is not its own, and also goes far off, meets an interrupt or shifts the stack.
  const strays = follower.wrongData(log) & ~(writes | next.writes | stepper.doubtful | reading.ignored.parts);
  const isFar = Math.abs(address - cpu.pc) > 2 || devices.recent[0]?.line === follower.line;
  const isOdd = (strays && isFar) || (strays & PART.sp && strays !== PART.sp) || (!isSameCause && pushed);
  return (isTimed ? cyclesTaken > (isOdd ? LONGEST_INSTRUCTION : MOST_STEP_CYCLES) : isOdd) ? "certain" : undefined;
}
