/** Goes through files and zips, reading as little as it can, and sorts them into known chips, unknown data and the rest. */
import { ROM_END } from "../arcade/memory-map.ts";
import { crc32 } from "../base/crc32.ts";
import { grouped } from "../base/format.ts";
import { type InputFile, isClutter, readWhole } from "../base/input-file.ts";
import { joinSegments, looksLikeIntelHex, readIntelHex } from "../base/intel-hex.ts";
import { Problem } from "../base/problem.ts";
import { listZip, MOST_UNPACKED_BYTES, startsLikeZip, tooLargeUnpacked, type ZipEntry } from "../base/zip.ts";
import { notARom, TELLING_BYTES } from "./file-kind.ts";
import { chipsWithin, isKnownChip } from "./known-chips.ts";

/** The binary data of one file, or the data that an Intel HEX file describes. */
export interface Dump {
  readonly name: string;
  /** Where an Intel HEX file puts its first byte; otherwise 0. */
  readonly address: number;
  readonly size: number;
  readonly crc: string;
  /** The known chips that it is or holds. */
  readonly chips: readonly { offset: number; size: number; crc: string }[];
  bytes(): Promise<Uint8Array>;
}

export interface Scan {
  readonly dumps: Dump[];
  /** The files that are no ROM, with the reason. */
  readonly refused: { name: string; problem: Problem }[];
}

/** Intel HEX for all 64 KB takes 180 KB, and the largest chip 128 KB. */
const MOST_FILE_BYTES = 256 * 1024;
const MOST_NESTED_ZIPS = 4;
/** More files than this are a collection, in which a zip that lists no known chip stays shut. */
const MOST_OUTSIDE_A_COLLECTION = 64;

export async function scan(files: readonly InputFile[], onProgress?: (done: number) => void): Promise<Scan> {
  const scanner = new Scanner(files.length > MOST_OUTSIDE_A_COLLECTION);
  for (const [done, file] of files.entries()) {
    onProgress?.(done);
    if (files.length === 1 || !isClutter(file.name)) await scanner.add(file, { depth: 0, unpacked: { bytes: 0 } });
  }
  return scanner;
}

/** How far inside zips a file lies, and what the outermost has claimed so far. */
interface Nesting {
  readonly depth: number;
  readonly unpacked: { bytes: number };
}

class Scanner implements Scan {
  readonly dumps: Dump[] = [];
  readonly refused: Scan["refused"] = [];
  private readonly collection: boolean;

  constructor(collection: boolean) {
    this.collection = collection;
  }

  async add(file: InputFile, nesting: Nesting): Promise<void> {
    try {
      if (startsLikeZip(await file.read(0, 4))) await this.addZip(file, nesting);
      else this.dumps.push(await dumpOf(file));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.code === "zip-too-large" && nesting.depth > 0) throw problem;
      this.refused.push({ name: file.name, problem });
    }
  }

  private async addZip(zip: InputFile, { depth, unpacked }: Nesting): Promise<void> {
    if (depth === MOST_NESTED_ZIPS) {
      const message = `${zip.name} lies too deep: the limit is ${MOST_NESTED_ZIPS} zips, one inside another.`;
      throw new Problem("zip-too-deep", message, "Unpack it yourself, and give the folder.");
    }
    const entries = await listZip(zip);
    for (const { size } of entries) unpacked.bytes += size;
    if (unpacked.bytes > MOST_UNPACKED_BYTES) throw tooLargeUnpacked(zip.name);
    if (entries.length === 0) throw new Problem("empty-file", `${zip.name} has no files in it.`, "Download it again.");

    const known = (entry: ZipEntry): boolean => isKnownChip(entry.size, entry.crc);
    const isZip = (entry: ZipEntry): boolean => /\.zip$/i.test(entry.name);
    const shut = this.collection && !entries.some(known);
    for (const entry of entries) {
      const { name, size, crc } = entry;
      if (known(entry)) {
        this.dumps.push({
          name,
          address: 0,
          size,
          crc,
          chips: [{ offset: 0, size, crc }],
          bytes: () => readWhole(entry),
        });
      } else if (isZip(entry) || (!shut && size <= MOST_FILE_BYTES)) {
        await this.add(entry, { depth: depth + 1, unpacked });
      } else if (!shut) {
        this.refused.push({ name, problem: tooLarge(entry) });
      }
    }
  }
}

export function tooLarge({ name, size }: { name: string; size: number }): Problem {
  const message = `${name} is not a ROM for this board: it has ${grouped(size)} bytes, and the board's ROM ends at ${grouped(ROM_END)}.`;
  return new Problem("rom-too-large", message, "Check that it is the right file.");
}

async function dumpOf(file: InputFile): Promise<Dump> {
  const { name } = file;
  if (file.size > MOST_FILE_BYTES) throw notARom(name, await file.read(0, TELLING_BYTES)) ?? tooLarge(file);
  const { address, bytes } = await contentOf(file);
  const chips = [...chipsWithin(bytes)];
  // The bytes are read again if they are wanted, so that a large folder is never held in memory.
  return {
    name,
    address,
    size: bytes.length,
    crc: crc32(bytes),
    chips,
    bytes: async () => (await contentOf(file)).bytes,
  };
}

const utf8 = new TextDecoder();

async function contentOf(file: InputFile): Promise<{ address: number; bytes: Uint8Array }> {
  const bytes = await readWhole(file);
  if (looksLikeIntelHex(utf8.decode(bytes.subarray(0, TELLING_BYTES)))) {
    const image = joinSegments(readIntelHex(utf8.decode(bytes), file.name));
    if (image.bytes.length === 0) throw notARom(file.name, image.bytes);
    return image;
  }
  const problem = notARom(file.name, bytes);
  // A chip of messages may start like text.
  if (problem && !isKnownChip(bytes.length, crc32(bytes))) throw problem;
  return { address: 0, bytes };
}
