/** Reading and writing the user's files, with errors that say what to do. */
import {
  type BigIntStats,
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
import { dirname, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Problem } from "../base/problem.ts";
import { tooLarge } from "../base/too-large.ts";

const isFolder = (verb: "read" | "write", path: string): Problem =>
  new Problem(`cannot-${verb}`, `Cannot ${verb} ${path}: it is a folder.`, "Name a file inside it.");

/** Turns an error of the operating system into a `Problem`, and passes any other on. */
export function fileProblem(error: unknown, verb: "read" | "write", path: string): unknown {
  const [code, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!cause) return error;
  if (code === "EISDIR") return isFolder(verb, path);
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

/** Nothing if the path leads nowhere. Reading or writing it then says why. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** The same for all names of one file, and undefined if there is no such file. */
function identity(path: string): string | undefined {
  const stats = statOf(path);
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Call this before any work, with every file that the command reads and writes, so that no long run is wasted. */
export function checkOutputs(inputs: readonly string[], outputs: readonly (string | undefined)[]): void {
  const read = new Set(inputs.map(identity));
  read.delete(undefined);
  const named = new Set<string>();
  for (const path of outputs.filter((path) => path !== undefined)) {
    if (read.has(identity(path))) {
      throw new Problem("overwrites-input", `${path} is one of the inputs.`, "Give the output another name.");
    }
    if (named.has(resolve(path)))
      throw new Problem("same-output", `${path} is named twice.`, "Give each output its own name.");
    named.add(resolve(path));
    if (statOf(path)?.isDirectory()) throw isFolder("write", path);
    if (!statOf(dirname(path))?.isDirectory()) {
      throw new Problem("cannot-write", `Cannot write ${path}: there is no folder ${dirname(path)}.`, "Make it first.");
    }
  }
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
