import { checkProgram } from "../cpm/program.ts";
import { runProgram } from "./program-run.ts";
import type { Run, RunOptions } from "./report.ts";

/** The most that a test file may hold, after unpacking: about 400,000 vectors. */
export const MOST_FILE_BYTES = 128 * 2 ** 20;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;

/** Gets ready to run a CP/M test program or a file of vectors, whichever the file is. */
export async function openRun(file: string, bytes: Uint8Array, options: RunOptions): Promise<Run> {
  const startsAsJson = /^\s*\{\s*"/.test(new TextDecoder().decode(bytes.subarray(0, 64)));
  if (/\.(jsonl?|ndjson|gz)$/i.test(file) || isGzip(bytes) || startsAsJson) {
    return (await import("./vectors/run.ts")).runVectors(file, bytes, options);
  }
  checkProgram(file, bytes);
  return runProgram(file, bytes, options);
}
