import { Problem } from "./problem.ts";

/** A file that the user gave us, on a disk, in a drop or inside a zip. Nothing is read until it is asked for. */
export interface InputFile {
  /** For messages. A file inside a zip is `folder/set.zip/chip`. */
  readonly name: string;
  readonly size: number;
  /** The bytes from `start` up to `end`; fewer if the file ends sooner. Throws a `Problem` if it cannot be read. */
  read(start: number, end: number): Promise<Uint8Array>;
}

export function fromBytes(name: string, bytes: Uint8Array): InputFile {
  return { name, size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}

/** Up to this size, a browser gives a whole file sooner than it cuts a slice of it. */
const MOST_UNSLICED_BYTES = 64 * 1024;

export function fromBlob(file: File): InputFile {
  const name = file.webkitRelativePath || file.name;
  const unreadable = (): never => {
    throw new Problem("cannot-read", `Cannot read ${name}.`, "It may have been moved or changed. Pick it again.");
  };
  const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer().catch(unreadable));
  return {
    name,
    // A browser stops the page to ask the disk, so a large folder must not be measured all at once.
    get size() {
      return file.size;
    },
    read: async (start, end) =>
      file.size > MOST_UNSLICED_BYTES ? bytesOf(file.slice(start, end)) : (await bytesOf(file)).slice(start, end),
  };
}

export const readWhole = (file: InputFile): Promise<Uint8Array> => file.read(0, file.size);

export const baseName = (path: string): string => path.slice(folderName(path).length);

/** With its closing separator. */
export const folderName = (path: string): string =>
  path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);

/** What macOS leaves among people's files. */
export const isClutter = (path: string): boolean => /(^|[/\\])(__MACOSX|\._[^/\\]*|\.DS_Store)([/\\]|$)/.test(path);
