/** For the commands that take either kind of program. */
import { Option } from "commander";
import { Problem } from "../../base/problem.ts";
import { checkProgram, runsUnderCpm } from "../../cpm/program.ts";
import { readInput, statOf } from "../files.ts";

const MACHINES = ["cpm", "arcade"] as const;
export type MachineName = (typeof MACHINES)[number];

const ADDRESS_SPACE = 0x10000;

export const machineOption = (): Option =>
  new Option("--machine <machine>", "default: cpm for a .com file or a known test program").choices(MACHINES);

/** The CP/M program that the paths name, or nothing if they are for the arcade board. */
export function cpmProgramAt(
  paths: readonly string[],
  machine: MachineName | undefined,
): { name: string; bytes: Uint8Array } | undefined {
  const name = paths.length === 1 ? paths[0] : undefined;
  if (machine === "cpm" && name === undefined) {
    throw new Problem("not-one-program", "CP/M runs one program.", "Give exactly one file with --machine cpm.");
  }
  if (machine === "arcade" || name === undefined) return undefined;
  const certain = machine === "cpm" || runsUnderCpm(name, new Uint8Array());
  if (!certain && !isSmallFile(name)) return undefined;
  const bytes = readInput(name, "a CP/M program", ADDRESS_SPACE);
  if (!certain && !runsUnderCpm(name, bytes)) return undefined;
  checkProgram(name, bytes);
  return { name, bytes };
}

function isSmallFile(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && stats.size <= ADDRESS_SPACE;
}
