/** Source text as lines that remember where they came from. */

export const MOST_SOURCE_BYTES = 32 * 2 ** 20;

export interface Line {
  readonly file: string;
  /** From 1. */
  readonly number: number;
  /** With any macro arguments put in. */
  readonly text: string;
  /** For a line of a macro's body: the line, outside any macro, that called it. */
  readonly caller?: Line;
  /** Arguments were put into it. */
  readonly isExpanded?: boolean;
  /** Its words that `&` put together, here or in the macros that passed them down. */
  readonly joined?: readonly string[];
}

/** CP/M ends a file with Ctrl-Z, and fills the rest of the sector with that, NULs or leftovers. */
export function splitLines(text: string): string[] {
  const [content] = text.replace(/^\ufeff/, "").split("\x1a", 1);
  const lines = content!.split(/\r\n|[\r\n]/);
  if (/^\0*$/.test(lines.at(-1)!)) lines.pop();
  return lines;
}

/** The path of a file that another names. Paths use forward slashes. */
export function besideFile(file: string, name: string): string {
  const path = name.replaceAll("\\", "/");
  if (/^(?:[a-z]:)?\//i.test(path)) return path;
  const folders = file.split("/").slice(0, -1);
  for (const step of path.split("/")) {
    if (step === ".." && folders.length > 0 && folders.at(-1) !== "..") folders.pop();
    else if (step !== ".") folders.push(step);
  }
  return folders.join("/");
}
