/** The console program that is running in the worker, and what it has printed. */
import { signal } from "@preact/signals";
import type { SessionStatus } from "../../../cpm/session.ts";
import { MOST_PROGRAM_BYTES } from "../../../cpm/systems.ts";
import { readFile } from "../files.ts";
import { worker } from "../worker.ts";
import { BLANK_SCREEN, printOn } from "./screen.ts";

const MOST_PASTED_BYTES = 2 ** 20;

export const program = signal<File>();
export const status = signal<SessionStatus>("running");
export const screen = signal(BLANK_SCREEN);
/** What went wrong, in our words rather than the program's. */
export const notes = signal<readonly string[]>([]);

let shown = false;
let pumping = false;
/** Something has happened since the worker last ran, so its status may be stale. */
let stirred = false;

export async function startProgram(file: File): Promise<void> {
  await worker.openConsole(file.name, await readFile(file, "a CP/M program", MOST_PROGRAM_BYTES));
  program.value = file;
  screen.value = BLANK_SCREEN;
  notes.value = [];
  status.value = "running";
  void pump();
}

export const hasEnded = (): boolean => !["running", "waiting", "polling"].includes(status.value);

export function typeKey(key: number): void {
  if (!hasEnded()) void worker.type(key).then(pump);
}

export function pasteText(text: string): void {
  if (!hasEnded()) void worker.paste(text).then(pump);
}

export async function pasteFile(file: File): Promise<void> {
  const text = new TextDecoder().decode(await readFile(file, "typing in", MOST_PASTED_BYTES));
  // CP/M ends a text file with Ctrl-Z, and editors often leave out the last line end.
  pasteText(`${text.split("\x1a")[0]!.trimEnd()}\n`);
}

/** The program runs only while the console can be seen. */
export function setShown(now: boolean): void {
  shown = now;
  if (program.value && !hasEnded()) void pump();
}

async function pump(): Promise<void> {
  stirred = true;
  if (pumping) return;
  pumping = true;
  while (shown && (stirred || status.value === "running") && !hasEnded()) {
    stirred = false;
    const turn = await worker.advanceConsole();
    status.value = turn.status;
    if (turn.output) screen.value = printOn(screen.value, turn.output);
    if (turn.notes.length > 0) notes.value = [...notes.value, ...turn.notes];
  }
  pumping = false;
}
