/** Which files an output may replace: only those of its own kind, so that a slip of the hand destroys nothing. */
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the patterns match bytes
import { followFlow } from "../asm/flow.ts";
import { byteText } from "../base/format.ts";
import type { InputFile } from "../base/input-file.ts";
import { Problem } from "../base/problem.ts";
import { hasZipName, listIfZip } from "../base/zip.ts";
import { byName, identifyFile, isText, TELLING_BYTES } from "../open/identify-file.ts";
import { hexImage } from "../open/image.ts";
import { type Identity, KINDS } from "../open/kinds.ts";
import { decodeText } from "../open/text.ts";
import { isHexName } from "./asm/output.ts";
import { isSealed } from "./asm/seal.ts";

interface OldFile extends Identity {
  readonly file: InputFile;
  /** Its own path, where `file.name` may be that of a link to it. */
  readonly path: string;
  /** As many as a program can have. */
  readonly bytes: Uint8Array;
  /** Its first bytes, a character each. */
  readonly start: string;
  readonly text: string;
}

const MOST_TEXT_BYTES = 2 ** 23;
const RAM_BYTES = 0x2000;
/** How a program for the board begins, and a dump of its RAM hardly ever does. */
const BOOTS = /^[\0\xf3]{0,4}[\xc3\x31]/;
/** Work RAM and a picture repeat themselves, where 8 KB of code or packed data has twice as many triples. */
const MOST_TRIPLES_IN_RAM = 2500;
/** A file with such a name is a raw program, whatever it holds. */
const PROGRAM_NAME = /\.(?:bin|com|rom)$/i;
/** The first line of our listing, whose number ends a margin of fixed width. */
const LISTED = /^(?:[\dA-F]{4}(?: =|(?: [\dA-F]{2})*))? +\d+[:+](?<=^.{23})\s/;
/** The head of our page. */
const EXPORTED = /^<!doctype html>.{0,200}<meta name="generator" content="Arcade80"/s;
/** Each line of our table of symbols. */
const SYMBOL = /^[\dA-F]{4} ([^\s;]+)\n$/;

type IsSame = (old: OldFile, contents: Uint8Array) => boolean | Promise<boolean>;

/** What each kind of output is called, and how an earlier one is known. */
const OUTPUTS = {
  junit: ["JUnit XML", ({ text }) => /^\s*(<\?xml[^>]*>\s*)?<testsuite/.test(text)],
  png: ["a PNG", ({ start }) => start.startsWith("\x89PNG")],
  gif: ["a GIF", ({ start, text }) => start.startsWith("GIF8") && !isText(text)],
  wav: ["a WAV", ({ start }) => /^RIFF....WAVE/s.test(start)],
  ram: ["a dump of RAM", isRamDump],
  program: ["a program", isProgram],
  source: ["a disassembly", isUnedited],
  listing: ["a listing", ({ text }) => LISTED.test(text)],
  symbols: ["symbols", isSymbolTable],
  patch: ["a patch", ({ kind }) => kind === "patch"],
  page: ["an exported game", ({ text }) => EXPORTED.test(text)],
} as const satisfies Record<string, readonly [what: string, isSame: IsSame]>;

export type OutputKind = keyof typeof OUTPUTS;

async function wholeText({ file }: OldFile): Promise<string | undefined> {
  if (file.size > MOST_TEXT_BYTES) return undefined;
  return decodeText(await file.read(0, file.size)).replaceAll("\r\n", "\n");
}

/** Nothing is lost either if the file holds just what is to be written. */
async function isUnedited(old: OldFile, source: Uint8Array): Promise<boolean> {
  const text = await wholeText(old);
  return text !== undefined && (isSealed(text) || text === decodeText(source));
}

/** CP/M's debuggers read these tables, so ours can carry no seal. Notes such as "1978 Invaders" have the same layout. */
async function isSymbolTable(old: OldFile, table: Uint8Array): Promise<boolean> {
  if (/^\{"version":\d+,"symbols":\[/.test(old.text)) return true;
  const names = (await wholeText(old))?.split(/(?<=\n)/).map((line) => SYMBOL.exec(line)?.[1]);
  if (!names?.every(Boolean)) return false;
  const newNames = new Set<string | undefined>(decodeText(table).match(/\S+$/gm));
  return old.kind === "symbols" || names.some((name) => newNames.has(name));
}

/** Each different run of three bytes. */
const triplesOf = (bytes: Uint8Array): Set<number> =>
  new Set(Array.from(bytes.subarray(2), (last, at) => (bytes[at]! << 16) | (bytes[at + 1]! << 8) | last));

/** An edit changes bytes where they stand, or moves them and changes only the addresses among them. */
function isEarlierBuild(old: Uint8Array, program: Uint8Array): boolean {
  const filled = [...old.keys()].filter((at) => old[at] !== 0);
  if (filled.filter((at) => old[at] === program[at]).length >= filled.length / 2) return true;
  const [before, now] = [triplesOf(old), triplesOf(program)];
  return [...before].filter((triple) => now.has(triple)).length > before.size / 4;
}

/** Taken for code, data soon meets an undocumented opcode or an FF, or runs off its end. */
function readsAsCode(bytes: Uint8Array): boolean {
  const { instructions } = followFlow(bytes, 0, [0]);
  const code = [...instructions.values()].map(({ opcode }) => opcode);
  const isSound = code.every(({ documented, code }) => documented && code !== 0xff);
  return isSound && code.some(({ operation }) => operation === "JMP" || operation === "HLT");
}

function isRamDump({ what, file, path, bytes, start }: OldFile): boolean {
  const isProgram = /\.rom$/i.test(path) || BOOTS.test(start) || triplesOf(bytes).size > MOST_TRIPLES_IN_RAM;
  return what === KINDS.roms.what && file.size === RAM_BYTES && !isProgram && !readsAsCode(bytes);
}

const namesIn = async (file: InputFile): Promise<string[] | undefined> =>
  (await listIfZip(file))?.map(({ name }) => name.slice(file.name.length + 1));

/** All of it is looked at, since a program's code may come after its messages. A log's name may be a build's: `a.out`. */
function isRawBytes({ kind, path, text }: OldFile): boolean {
  const isNamedAsText = ["source", "symbols", "text"].includes(byName(path)?.kind ?? "");
  return ["roms", "program", "text", "log"].includes(kind) && !isNamedAsText && !isText(text);
}

async function isProgram(old: OldFile, program: Uint8Array): Promise<boolean> {
  const { kind, what, file, path, bytes } = old;
  const names = await namesIn(file);
  if (names) return hasZipName(file) && names.every((await import("../bundled/mame-set.ts")).isHostChip);
  if (isHexName(file.name)) return what === "Intel HEX";
  if (file.size > TELLING_BYTES) return false;
  // A program that is all messages looks like text, and a source looks like the program that prints its strings.
  const isNamed = PROGRAM_NAME.test(path) && ["roms", "program", "text"].includes(kind);
  return isNamed || Buffer.compare(bytes, program) === 0 || (isRawBytes(old) && isEarlierBuild(bytes, program));
}

async function holdsKnownChips(file: InputFile): Promise<boolean> {
  const { dumps } = await (await import("../rom/scan.ts")).scan([file]);
  return dumps.some(({ chips }) => chips.length > 0);
}

/** A game's ROM may be replaced only by whoever builds the whole of it from source. */
async function isRebuilt(file: InputFile, program: Uint8Array): Promise<boolean> {
  const names = await namesIn(file);
  if (names) return (await import("../bundled/mame-set.ts")).hasTwinChips(names);
  if (file.size > MOST_TEXT_BYTES) return false;
  const bytes = await file.read(0, file.size);
  const old = hexImage(file.name, bytes)?.bytes ?? bytes;
  return Math.abs(old.length - program.length) < old.length / 4 && isEarlierBuild(old, program);
}

/** `path` is where `file.name` leads, through any links. */
export async function checkReplaceable(
  file: InputFile,
  path: string,
  kind: OutputKind,
  contents: Uint8Array = new Uint8Array(),
): Promise<void> {
  const bytes = await file.read(0, TELLING_BYTES);
  const identity = identifyFile(path, bytes);
  const [what, isSame]: readonly [string, IsSame] = OUTPUTS[kind];
  const isDump = identity.kind === "roms" && (await holdsKnownChips(file)) && !(await isRebuilt(file, contents));
  const old = { ...identity, file, path, bytes, start: byteText(bytes.subarray(0, 16)), text: decodeText(bytes) };
  if (!isDump && (await isSame(old, contents))) return;
  const was = kind === "source" && identity.kind === "source" ? "source that someone may have edited" : identity.what;
  const message = `${file.name} is ${isDump ? "a game's ROM" : was}, and would be replaced by ${what}.`;
  throw new Problem("overwrites-other-kind", message, "Give the output another name, or delete that file first.");
}
