/** The two kinds of program that can be traced, or compared with a log. */
import { Arcade } from "../../arcade/arcade.ts";
import { CYCLES_AFTER_MID_SCREEN, frameEnd, framesAt } from "../../arcade/beam.ts";
import type { Program } from "../../arcade/game.ts";
import { CpmMachine } from "../../cpm/machine.ts";
import type { Engine } from "../../engine/cpu.ts";

/** A CP/M program, or a game for the arcade board. */
export type LoggedProgram = { readonly bytes: Uint8Array } | (Partial<Program> & Pick<Program, "rom">);

export type LoggedMachine = CpmMachine | Arcade;

export function switchOn(program: LoggedProgram, engine: Engine | undefined): LoggedMachine {
  return "rom" in program ? new Arcade(program, { engine }) : new CpmMachine(program.bytes, { engine });
}

/** Whether it will run another instruction with no help from outside. */
export function isAlive(machine: LoggedMachine): boolean {
  return machine instanceof CpmMachine ? machine.status === "running" : !machine.cpu.halted || machine.cpu.inte;
}

/** The first interrupt that the board asks for after a cycle. */
export function nextInterrupt(cycle: number): { cycle: number; number: 1 | 2 } {
  const end = frameEnd(framesAt(cycle) + 1);
  const middle = end - CYCLES_AFTER_MID_SCREEN;
  return cycle < middle ? { cycle: middle, number: 1 } : { cycle: end, number: 2 };
}
