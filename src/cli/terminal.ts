import { styleText } from "node:util";
import { printable } from "../base/format.ts";
import type { Problem } from "../base/problem.ts";

export const Exit = { done: 0, failed: 1, badInput: 2, noVerdict: 3 } as const;

type Style = Parameters<typeof styleText>[0];

/** Colours text, if the stream that it is meant for is a terminal that wants colour. */
export function styled(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

/** Something that the user should know, but that is not the result. */
export function notice(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

export function reportProblem({ message, remedy }: Problem): void {
  clearProgress();
  process.stderr.write(`${styled("red", "error:", process.stderr)} ${printable(`${message}\n${remedy}`)}\n`);
}

/** For output that may never end: stops the command once a reader such as `head` has seen enough and closed the pipe. */
export function endWithReader(): void {
  process.stdout.on("error", () => process.exit());
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

const PROGRESS_INTERVAL_MS = 200;
const ERASE_LINE = "\r\x1b[K";
let progressDue = performance.now() + PROGRESS_INTERVAL_MS;
let progressShown = false;

/** Shows a line of progress, in a terminal only and a few times a second at most, so call it as often as is handy. */
export function progress(describe: () => string): void {
  if (!process.stderr.isTTY || performance.now() < progressDue) return;
  progressDue = performance.now() + PROGRESS_INTERVAL_MS;
  progressShown = true;
  // The cursor goes back to the margin, so that Ctrl-C leaves the shell a clean line.
  process.stderr.write(`${ERASE_LINE}${printable(describe()).slice(0, process.stderr.columns - 1)}\r`);
}

/** Call this before printing a result. */
export function clearProgress(): void {
  if (progressShown) process.stderr.write(ERASE_LINE);
  progressShown = false;
}
