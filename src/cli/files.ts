/** Reading and writing the user's files, with errors that say what to do. */
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { Problem } from "../base/problem.ts";
import { tooLarge } from "../base/too-large.ts";

/** Turns an error of the operating system into a `Problem`, and passes any other on. */
export function fileProblem(error: unknown, verb: "read" | "write", path: string): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (!cause) return error;
  return new Problem(`cannot-${verb}`, `Cannot ${verb} ${path}: ${cause}.`, "Check the path and its permissions.");
}

/** Reads a whole file or pipe, but never more than `mostBytes` of it. `what` names its kind: "a CP/M program". */
export function readInput(path: string, what: string, mostBytes: number): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const stats = fstatSync(file);
    const bytes = new Uint8Array(Math.min(stats.isFile() ? stats.size : mostBytes, mostBytes) + 1);
    let size = 0;
    for (let count = 1; count > 0 && size < bytes.length; size += count) {
      count = readSync(file, bytes, size, bytes.length - size, null);
    }
    if (size <= mostBytes) return bytes.subarray(0, size);
    throw tooLarge(path, what, mostBytes);
  } catch (error) {
    throw fileProblem(error, "read", path);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The same for all names of one file, and undefined if there is no such file. */
function identity(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Call this before any work, with every file that the command reads and writes. */
export function refuseToOverwrite(inputs: readonly string[], outputs: readonly (string | undefined)[]): void {
  const read = new Set(inputs.map(identity));
  read.delete(undefined);
  const clash = outputs.find((path) => path !== undefined && read.has(identity(path)));
  if (clash) throw new Problem("overwrites-input", `${clash} is one of the inputs.`, "Give the output another name.");
}

const INTERRUPTED = 130;

/** Replaces a file in one step, so that a failure or Ctrl-C leaves the old one whole. Large output comes in chunks. */
export async function writeOutput(path: string, data: string | Uint8Array | Iterable<Uint8Array>): Promise<void> {
  const interrupt = () => process.exit(INTERRUPTED);
  process.once("SIGINT", interrupt);
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe must be written to, not replaced.
    if (old && !old.isFile()) return await writeFile(path, data);
    const target = old ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.part`;
    process.once("exit", () => existsSync(draft) && rmSync(draft));
    await writeFile(draft, data, { mode: old?.mode });
    renameSync(draft, target);
  } catch (error) {
    throw fileProblem(error, "write", path);
  } finally {
    process.off("SIGINT", interrupt);
  }
}
