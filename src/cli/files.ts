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
import { basename, dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { grouped } from "../base/format.ts";
import type { InputFile } from "../base/input-file.ts";
import { Problem } from "../base/problem.ts";
import { tooLarge } from "../base/too-large.ts";
import { byName, identifyFile, TELLING_BYTES } from "../open/identify-file.ts";
import type { FileKind } from "../open/kinds.ts";
import type { OutputKind } from "./replaceable.ts";
import { clearProgress, endBySignal, progress } from "./terminal.ts";

const PATCH_HEADER_BYTES = 8;
const WRITE_BITS = 0o222n;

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

export function diskFile(name: string, size: number): InputFile {
  return { name, size, read: async (start, end) => readRange(name, start, Math.min(end, size)) };
}

function readRange(path: string, start: number, end: number): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const bytes = new Uint8Array(Math.max(0, end - start));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } catch (error) {
    throw fileProblem(error, "read", path);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Nothing for a folder, or for a pipe, which can be read only once. */
const kindOf = (path: string, bytes: number): FileKind | undefined =>
  statOf(path)?.isFile() ? identifyFile(path, readRange(path, 0, bytes)).kind : undefined;

export const isSource = (path: string): boolean =>
  byName(path)?.kind === "source" && kindOf(path, TELLING_BYTES) === "source";

/** A download may have given it any name. */
export const isPatchAt = (path: string): boolean =>
  byName(path)?.kind === "patch" || kindOf(path, PATCH_HEADER_BYTES) === "patch";

/** Nothing if the path leads nowhere. Reading or writing it then says why. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

const identityOf = (stats: BigIntStats | undefined): string | undefined =>
  stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;

/** The same for all names of one file, and undefined if there is no such file. */
const identity = (path: string): string | undefined => identityOf(statOf(path));

/** Windows and macOS, as they are usually set up, take `A.BIN` and `a.bin` for one file. */
const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/** The same for all names of one output, whether or not it exists yet. Its folder must. */
function destination(path: string): string {
  const name = basename(path);
  const { dev, ino } = statOf(dirname(path))!;
  return identity(path) ?? `${dev}:${ino}/${IGNORES_CASE ? name.toLowerCase() : name}`;
}

/** The streams that a path such as `/dev/stdout` may lead to. What the shell opened is added to, never replaced. */
function openStream(path: string): NodeJS.WriteStream | undefined {
  const file = identity(path);
  return [process.stdout, process.stderr].find(
    ({ fd }) => file && file === identityOf(fstatSync(fd, { bigint: true })),
  );
}

const isDescriptor = (path: string): boolean => /^\/(dev|proc\/self)\/fd\//.test(path);

/** The file with something in it that writing to this path would replace. */
export function replacedFile(path: string): InputFile | undefined {
  const old = statOf(path);
  if (!old?.isFile() || old.size === 0n || openStream(path) || isDescriptor(path)) return undefined;
  return diskFile(path, Number(old.size));
}

/**
 * Call this before any long work, with every file that the command reads and writes. Some outputs bear no mark of their
 * kind, so an earlier one is known by its likeness to the new `contents`.
 */
export async function checkOutputs(
  inputs: readonly string[],
  outputs: { readonly [Kind in OutputKind]?: string | undefined },
  contents: { readonly [Kind in OutputKind]?: Uint8Array } = {},
): Promise<void> {
  const read = new Set(inputs.map(identity));
  read.delete(undefined);
  const named = new Set<string>();
  for (const [kind, path] of Object.entries(outputs) as [OutputKind, string | undefined][]) {
    if (path === undefined) continue;
    if (/^(--?[a-z]|-?$)/i.test(path)) {
      const remedy =
        "Give a file's name, or /dev/stdout, after each option that writes one. Write ./-name for one that starts with a dash.";
      throw new Problem("no-output-name", `"${path}" is not a name for an output.`, remedy);
    }
    if (read.has(identity(path))) {
      throw new Problem("overwrites-input", `${path} is one of the inputs.`, "Give the output another name.");
    }
    if (statOf(path)?.isDirectory()) throw isFolder("write", path);
    if (!statOf(dirname(path))?.isDirectory()) {
      throw new Problem("cannot-write", `Cannot write ${path}: there is no folder ${dirname(path)}.`, "Make it first.");
    }
    if (named.has(destination(path)))
      throw new Problem("same-output", `${path} is named twice.`, "Give each output its own name.");
    named.add(destination(path));
    const old = statOf(path);
    // Replacing a file needs leave only from its folder.
    if (old?.isFile() && (old.mode & WRITE_BITS) === 0n && !openStream(path) && !isDescriptor(path))
      throw new Problem("cannot-write", `Cannot write ${path}: it is read-only.`, "Give the output another name.");
    const file = replacedFile(path);
    if (file) await (await import("./replaceable.ts")).checkReplaceable(file, realpathSync(path), kind, contents[kind]);
  }
}

type Contents = string | Uint8Array | Iterable<Uint8Array>;

/** Replaces a file in one step, so that a failure or Ctrl-C leaves the old one whole. Large output comes in chunks. */
export async function writeOutput(path: string, data: Contents): Promise<void> {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    const stream = openStream(path);
    if (stream) for (const chunk of withProgress(path, data)) stream.write(chunk);
    // A device or a pipe must be written to, not replaced.
    else if (old && (!old.isFile() || isDescriptor(path))) await writeFile(path, data, { flag: "a" });
    else await replace(old ? realpathSync(path) : path, withProgress(path, data), old?.mode);
  } catch (error) {
    throw fileProblem(error, "write", path);
  } finally {
    clearProgress();
  }
}

function* withProgress(path: string, data: Contents): Generator<string | Uint8Array> {
  let size = 0;
  for (const chunk of typeof data === "string" || data instanceof Uint8Array ? [data] : data) {
    yield chunk;
    size += chunk.length;
    progress(() => `Written ${grouped(Math.round(size / 2 ** 20))} MB of ${path}`);
  }
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function replace(path: string, contents: Iterable<string | Uint8Array>, mode: number | undefined): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  const discard = () => existsSync(draft) && rmSync(draft);
  process.on("exit", discard);
  for (const signal of ENDING_SIGNALS) process.on(signal, endBySignal);
  try {
    await writeFile(draft, contents, { mode });
    renameSync(draft, path);
  } finally {
    discard();
    process.off("exit", discard);
    for (const signal of ENDING_SIGNALS) process.off(signal, endBySignal);
  }
}
