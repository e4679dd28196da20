/** The thread that compares logs and makes traces. The page cancels by ending it. */
import "./problems.ts";
import { expose } from "comlink";
import { Arcade } from "../arcade/arcade.ts";
import type { Program } from "../arcade/game.ts";
import { fromBlob, type InputFile } from "../base/input-file.ts";
import { type CompareOptions, type Comparison, compareLog } from "../suites/logs/compare.ts";
import type { LoggedProgram } from "../suites/logs/program.ts";
import { type TraceOptions, trace } from "../suites/logs/trace.ts";
import { writeSave } from "../timeline/files/write.ts";
import { Timeline } from "../timeline/timeline.ts";

const CHUNK_BYTES = 2 ** 22;

/** Hears the share that is done, from 0 to 1. */
type Progress = (fraction: number) => void;

async function* chunksOf(file: InputFile, progress: Progress): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    progress(start / file.size);
    yield await file.read(start, start + CHUNK_BYTES);
  }
}

const calls = {
  compare(log: File, program: LoggedProgram, options: CompareOptions, progress: Progress): Promise<Comparison> {
    return compareLog(log.name, chunksOf(fromBlob(log), progress), program, options);
  },

  trace(program: LoggedProgram, options: TraceOptions & { limit: number }, progress: Progress) {
    const parts: Blob[] = [];
    const chunks = trace(program, options);
    for (;;) {
      const { done, value } = chunks.next();
      if (done) return { ...value, file: new Blob(parts) };
      if (value.bytes.length === 0) continue;
      parts.push(new Blob([value.bytes as BlobPart]));
      progress(value.lines / options.limit);
    }
  },

  /** The board would not take the log's interrupts on the way, so the debugger gets the moment as a save. */
  saveOf(program: Program, { snapshot }: NonNullable<Comparison["moment"]>): string {
    const arcade = new Arcade(program);
    arcade.restore(snapshot);
    return writeSave(program, new Timeline(arcade));
  },
};

export type LogCalls = typeof calls;

expose(calls);
