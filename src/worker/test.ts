/** The Test view's thread. The page asks for one turn at a time, so it can always cancel, and is never flooded. */
import "./problems.ts";
import { expose } from "comlink";
import { describeUnsupported } from "../cpm/calls.ts";
import { checkProgram } from "../cpm/program.ts";
import { ConsoleSession, describeStop, type SessionStatus } from "../cpm/session.ts";
import type { Group, Progress, Report, Run, RunOptions } from "../suites/report.ts";
import { openRun } from "../suites/run.ts";

const TEST_TURN_MS = 100;
const CONSOLE_TURN_MS = 15;

let run: Run;
let session: ConsoleSession;
let notes: string[] = [];

const calls = {
  async openTest(file: string, bytes: Uint8Array, options: Omit<RunOptions, "now">): Promise<void> {
    run = await openRun(file, bytes, { ...options, now: () => performance.now() });
  },

  advanceTest(cancel: boolean): Progress | Report {
    const end = performance.now() + TEST_TURN_MS;
    const groups: Group[] = [];
    let output = "";
    for (;;) {
      const { done, value } = run.next(cancel);
      if (done) return value;
      output += value.output;
      for (const group of value.groups) groups.push(group);
      if (performance.now() > end) return { ...value, output, groups };
    }
  },

  openConsole(file: string, bytes: Uint8Array): void {
    checkProgram(file, bytes);
    session = new ConsoleSession(bytes, { unsupported: (call) => notes.push(describeUnsupported(call)) });
  },

  type: (key: number): void => session.type(key),

  paste: (text: string): void => session.paste(new TextEncoder().encode(text)),

  advanceConsole(): { status: SessionStatus; output: string; notes: string[] } {
    const end = performance.now() + CONSOLE_TURN_MS;
    notes = [];
    let status: SessionStatus;
    do status = session.advance();
    while (status === "running" && performance.now() < end);
    if (status === "halted" || status === "looping") notes.push(describeStop(status, session.machine.cpu.pc));
    return { status, output: session.takeOutput(), notes };
  },
};

export type TestCalls = typeof calls;

expose(calls);
