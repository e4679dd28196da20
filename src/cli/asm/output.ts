import { basename, extname } from "node:path";
import { type Segment, writeIntelHex } from "../../base/intel-hex.ts";
import { Problem } from "../../base/problem.ts";
import { byName } from "../../open/identify-file.ts";
import { writeOutput } from "../files.ts";
import { notice } from "../terminal.ts";

export const OUTPUT_HELP = "where to write it: .hex is Intel HEX, .zip a set for MAME, and anything else raw bytes";

export const extensionOf = (path: string): string => extname(path).toLowerCase();

export const isHexName = (path: string): boolean => [".hex", ".ihx"].includes(extensionOf(path));

interface Image {
  readonly origin: number;
  readonly bytes: Uint8Array;
  readonly segments?: readonly Segment[];
  readonly start?: number;
}

/** Raw bytes under such a name would pass for what they are not. */
export function checkProgramName(path: string): void {
  if (byName(path)?.kind !== "patch") return;
  const remedy = "Make a patch with `arcade80 patch ORIGINAL CHANGED -o FILE`, or write a .bin, .com, .hex or .zip.";
  throw new Problem("cannot-write", `${path} is the name of a patch, but this writes a whole program.`, remedy);
}

/** A program in the form that the file's extension asks for. `set` is the name by which MAME knows a zip. */
export async function programFile(path: string, image: Image): Promise<{ contents: Uint8Array; set?: string }> {
  const { origin, bytes, segments = [{ address: origin, bytes }], start } = image;
  if (extensionOf(path) !== ".zip")
    return { contents: isHexName(path) ? Buffer.from(writeIntelHex(segments, start)) : bytes };
  const { set, zip } = (await import("../../bundled/mame-set.ts")).mameSet(image);
  return { contents: zip, set };
}

export async function writeProgram(path: string, image: Image): Promise<void> {
  checkProgramName(path);
  const { contents, set } = await programFile(path, image);
  await writeOutput(path, contents);
  if (!set) return;
  const where = basename(path) === `${set}.zip` ? "put it in" : `name it ${set}.zip in`;
  notice(`To play it in MAME, ${where} a folder of its own and run: mame ${set} -rompath FOLDER`);
}
