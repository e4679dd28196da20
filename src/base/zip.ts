/**
 * Lists a zip from its directory alone, which gives each entry's size and checksum with nothing unpacked.
 * fflate, which does the unpacking, can only list a zip that is wholly in memory.
 */
import { Inflate } from "fflate";
import { crc32 } from "./crc32.ts";
import { grouped, hex } from "./format.ts";
import { type InputFile, isClutter } from "./input-file.ts";
import { Problem } from "./problem.ts";

export interface ZipEntry extends InputFile {
  readonly crc: string;
}

const MEGABYTE = 2 ** 20;
export const MOST_UNPACKED_BYTES = 64 * MEGABYTE;
const MOST_DIRECTORY_BYTES = 2 * MEGABYTE;

const Signature = { entry: 0x02014b50, header: 0x04034b50, end: 0x06054b50, end64: 0x06064b50 } as const;
const Size = { entry: 46, header: 30, end: 22, end64: 56, locator64: 20, longestComment: 0xffff } as const;
const Method = { stored: 0, deflated: 8 } as const;
/** In a 32-bit field, this says that the value is in a Zip64 record. */
const IN_ZIP64 = 0xffffffff;
/** Deflate packs a thousand bytes into one at best, so this much cannot swell far before we notice. */
const INFLATE_STEP = 4096;

const utf8 = new TextDecoder();
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const hasZipName = ({ name }: { name: string }): boolean => /\.zip$/i.test(name);

async function startsLikeZip(file: InputFile): Promise<boolean> {
  const start = viewOf(await file.read(0, 4));
  return start.byteLength === 4 && [Signature.header as number, Signature.end].includes(start.getUint32(0, true));
}

/** Content decides what is a zip. The name only spares a read, of which a collection takes thousands. */
export async function listIfZip(file: InputFile): Promise<ZipEntry[] | undefined> {
  if (!hasZipName(file) && !(await startsLikeZip(file))) return undefined;
  try {
    return await listZip(file);
  } catch (error) {
    if (await startsLikeZip(file)) throw error;
    return undefined;
  }
}

function damaged(name: string, how: string): Problem {
  return new Problem("zip-damaged", `${name} is ${how}.`, "Download or copy the zip again.");
}

export function tooLargeUnpacked(name: string): Problem {
  const limit = `${MOST_UNPACKED_BYTES / MEGABYTE} MB unpacked, and about 20,000 files`;
  const message = `${name} holds too much: the limit for a zip is ${limit}.`;
  return new Problem("zip-too-large", message, "Unpack it yourself, and give the folder.");
}

/** The files in a zip, less folders and clutter. */
export async function listZip(zip: InputFile): Promise<ZipEntry[]> {
  try {
    const entries = [...entriesOf(zip, await directoryOf(zip))];
    if (entries.reduce((total, { size }) => total + size, 0) > MOST_UNPACKED_BYTES) throw tooLargeUnpacked(zip.name);
    return entries.filter(({ name }) => !/[/\\]$/.test(name) && !isClutter(name));
  } catch (error) {
    // A DataView throws this when a record runs past the bytes that are there.
    throw error instanceof RangeError ? damaged(zip.name, "a damaged zip") : error;
  }
}

async function directoryOf(zip: InputFile): Promise<Uint8Array> {
  // Few zips end in a long comment, so a short read usually finds the end record, and the directory too.
  for (const reach of [2048, Size.longestComment + Size.end + Size.locator64 + Size.end64]) {
    const tailStart = Math.max(0, zip.size - reach);
    const bytes = await zip.read(tailStart, zip.size);
    const tail = viewOf(bytes);
    for (let at = tail.byteLength - Size.end; at >= 0; at--) {
      if (tail.getUint32(at, true) !== Signature.end) continue;
      const at64 = at - Size.locator64 - Size.end64;
      const [size, start] =
        at64 >= 0 && tail.getUint32(at64, true) === Signature.end64
          ? [Number(tail.getBigUint64(at64 + 40, true)), Number(tail.getBigUint64(at64 + 48, true))]
          : [tail.getUint32(at + 12, true), tail.getUint32(at + 16, true)];
      if (start + size > zip.size) throw damaged(zip.name, "a damaged zip");
      if (size > MOST_DIRECTORY_BYTES) throw tooLargeUnpacked(zip.name);
      return start >= tailStart ? bytes.subarray(start - tailStart).subarray(0, size) : zip.read(start, start + size);
    }
  }
  throw damaged(zip.name, `a zip that is cut off after ${grouped(zip.size)} bytes`);
}

interface Packing {
  readonly name: string;
  readonly size: number;
  readonly crc: string;
  readonly packedSize: number;
  readonly offset: number;
  readonly method: number;
  readonly encrypted: boolean;
}

function* entriesOf(zip: InputFile, directory: Uint8Array): Generator<ZipEntry> {
  const view = viewOf(directory);
  for (let at = 0; at < directory.length; ) {
    if (view.getUint32(at, true) !== Signature.entry) throw damaged(zip.name, "a damaged zip");
    const extras = at + Size.entry + view.getUint16(at + 28, true);
    const comment = extras + view.getUint16(at + 30, true);
    const field = fieldReader(view, extras, comment);
    const packing: Packing = {
      name: `${zip.name}/${utf8.decode(directory.subarray(at + Size.entry, extras))}`,
      size: field(at + 24),
      packedSize: field(at + 20),
      offset: field(at + 42),
      crc: hex(view.getUint32(at + 16, true), 8).toLowerCase(),
      method: view.getUint16(at + 10, true),
      encrypted: (view.getUint16(at + 8, true) & 1) === 1,
    };
    let bytes: Promise<Uint8Array> | undefined;
    const read = async (start: number, end: number): Promise<Uint8Array> => {
      bytes ??= unpack(zip, packing);
      return (await bytes).subarray(start, end);
    };
    yield { name: packing.name, size: packing.size, crc: packing.crc, read };
    at = comment + view.getUint16(at + 32, true);
  }
}

/** Reads an entry's size, packed size and offset, which must be asked for in that order. */
function fieldReader(view: DataView, extras: number, end: number): (at: number) => number {
  let record = extras;
  while (record + 4 <= end && view.getUint16(record, true) !== 1) record += 4 + view.getUint16(record + 2, true);
  let wideFields = 0;
  return (at) => {
    const value = view.getUint32(at, true);
    return value === IN_ZIP64 ? Number(view.getBigUint64(record + 4 + 8 * wideFields++, true)) : value;
  };
}

async function unpack(zip: InputFile, packing: Packing): Promise<Uint8Array> {
  const { name, size, crc, packedSize, offset, method, encrypted } = packing;
  if (encrypted || (method !== Method.stored && method !== Method.deflated)) {
    const how = encrypted ? "locked with a password" : `packed by a method other than Deflate (number ${method})`;
    throw new Problem("zip-unsupported", `${name} is ${how}.`, "Unpack the zip yourself, and give the folder.");
  }
  const fault = (): Problem => damaged(name, "damaged inside its zip");
  if (offset + Size.header + packedSize > zip.size || packedSize > 2 * size + INFLATE_STEP) throw fault();
  const header = viewOf(await zip.read(offset, offset + Size.header));
  if (header.byteLength < Size.header) throw fault();
  const start = offset + Size.header + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = await zip.read(start, start + packedSize);
  const bytes = method === Method.stored ? packed : inflate(packed, size);
  if (bytes?.length !== size || crc32(bytes) !== crc) throw fault();
  return bytes;
}

/** Gives nothing if the data is corrupt, or goes on past the size that the directory promised. */
function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += INFLATE_STEP) {
      inflater.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    }
    return bytes;
  } catch {
    return undefined;
  }
}
