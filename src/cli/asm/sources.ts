import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { MOST_SOURCE_BYTES } from "../../asm/source.ts";
import type { ReadFile } from "../../asm/source-files.ts";
import { readInput } from "../files.ts";

const readBytes = (path: string): Uint8Array => readInput(path, "assembly source", MOST_SOURCE_BYTES);

export const readSource = (path: string): string => new TextDecoder().decode(readBytes(path));

/** CP/M has no letter case, so old sources name their includes in either. */
function inAnyCase(path: string): string | undefined {
  const folder = dirname(path);
  const wanted = basename(path).toLowerCase();
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
    const found =
      files.find(({ name }) => name === basename(path)) ?? files.find(({ name }) => name.toLowerCase() === wanted);
    return found && join(folder, found.name);
  } catch {
    return undefined;
  }
}

/** Reads includes from beside the file that names them, or else from `folders`. Adds each real path to `opened`. */
export function includeReader(entry: string, folders: readonly string[], opened: string[]): ReadFile {
  return (path) => {
    const places = [path, ...folders.map((folder) => join(folder, relative(dirname(entry), path)))];
    const found = places.map(inAnyCase).find(Boolean);
    if (!found) return undefined;
    opened.push(found);
    return readBytes(found);
  };
}
