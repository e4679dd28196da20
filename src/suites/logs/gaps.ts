/** Tells lines that are missing from a log from an instruction that has gone wrong. */
import { OPCODES } from "../../cpu/opcodes.ts";
import { FLOWS, type LogState, PART, SLOT } from "./fields.ts";
import type { Follower } from "./follower.ts";
import { LONGEST_INSTRUCTION } from "./layout.ts";

/** A count of cycles that falls further than this has been set back, and one that rises further has left a gap. */
export const MOST_STEP_CYCLES = 50;
/** In instructions. Only in a short gap are inputs taken on trust, or a long run would match nearly any state. */
const [SHORT_GAP, LONG_GAP] = [8, 1000];

/** Whether no one instruction could have made the log's state, or our CPU reaches it by running on. */
export function isGap(follower: Follower, log: LogState, address: number, isLate: boolean): boolean {
  const { ran, cpu, cyclesTaken, stepper, reading, blame, devices, shown, followsDamage, onSuspect } = follower;
  // A trial of a reading does not search, since a gap costs every reading alike.
  if (followsDamage || !onSuspect) return followsDamage;
  const { flow, operation } = OPCODES[ran.opcode]!;
  const written = FLOWS[ran.opcode]!.writes | (isLate ? FLOWS[cpu.peek(address)]!.writes : 0);
  const wrong = follower.wrongData(log) & ~(stepper.doubtful | reading.ignored.parts);
  // A fault seldom does two of these: go far off or meet an interrupt, shift the stack, and change what is not its own.
  const isFar = Math.abs(address - cpu.pc) > 2 || devices.recent[0]?.line === follower.line;
  const isShifted = wrong & PART.sp && Math.abs(follower.pushed(log, 0)) > (written & PART.sp ? 4 : 0);
  const oddities = [isFar, isShifted, wrong & ~written & ~PART.sp].filter(Boolean).length;
  // An instruction's length never changes, so if that was right before, an interrupt's routine may be missing.
  const wasRight = flow === "next" && blame.rightSteps.filter(({ opcode }) => opcode === ran.opcode).length > 1;
  const isOdd = oddities > 1 || (cpu.inte && wasRight && address !== cpu.pc);
  const isTimed = shown & ~reading.ignored.parts & PART.cycles && !reading.layout.cyclesEach && operation !== "HLT";
  if (isTimed ? cyclesTaken > (isOdd ? LONGEST_INSTRUCTION : MOST_STEP_CYCLES) : isOdd) return true;
  // To run through NOPs proves nothing and loses nothing, so the instruction is judged by its other runs.
  if (!isTimed && address > cpu.pc && !cpu.memory.subarray(cpu.pc, address).some(Boolean)) return false;

  const start = isLate ? cpu.cycles : ran.before[SLOT.cycles]!;
  const isInTime = () => !isTimed || cyclesTaken >= Math.min(cpu.cycles - start, LONGEST_INSTRUCTION + 1);
  return stepper.tryOut(() => {
    for (let count = 0; count < LONG_GAP && follower.reference.isAlive; count++)
      if (follower.matches(log, stepper.run().at, count < SHORT_GAP ? stepper.doubtful : 0) && isInTime()) return true;
    return false;
  });
}
