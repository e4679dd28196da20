import { renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { fileProblem } from "../files.ts";

const INTERRUPTED = 130;

/** Like `writeOutput`, for a file too large to hold in memory: a failure or Ctrl-C leaves the old one whole. */
export async function writeChunks(path: string, chunks: Iterable<Uint8Array>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  const discard = () => rmSync(draft, { force: true });
  const interrupt = () => {
    discard();
    process.exit(INTERRUPTED);
  };
  process.once("SIGINT", interrupt);
  try {
    // A device or a pipe must be written to, not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return await writeFile(path, chunks);
    try {
      await writeFile(draft, chunks);
      renameSync(draft, path);
    } finally {
      discard();
    }
  } catch (error) {
    throw fileProblem(error, "write", path);
  } finally {
    process.off("SIGINT", interrupt);
  }
}
