import { once } from "node:events";
import type { Command } from "commander";
import { counted } from "../../base/format.ts";
import type { Problem } from "../../base/problem.ts";
import { describeUnsupported, type UnsupportedCall } from "../../cpm/calls.ts";
import { ConsoleSession, describeStop, type SessionStatus } from "../../cpm/session.ts";
import type { Engine } from "../../engine/cpu.ts";
import type { HostFolder } from "../cpm/folder.ts";
import { Keyboard } from "../cpm/keyboard.ts";
import { engineOption, examples, loadOption, wholeNumber } from "../options.ts";
import { loadCpmProgram } from "../rom/machine.ts";
import {
  clearProgress,
  Exit,
  endBySignal,
  endWithReader,
  notice,
  outputIsUnseen,
  progress,
  reportProblem,
} from "../terminal.ts";

/** How long the program runs between looks at the keyboard. */
const TURN_MS = 10;

const DASHES = "If it is meant for the program, put -- before the program's words: arcade80 cpm PROGRAM.COM -- -X\n";

export default function cpm(command: Command): void {
  command
    .description("run a CP/M console program on standard input and output")
    .argument("<file>", "the program (.com, Intel HEX or source)")
    .argument("[word...]", "its command line; put -- first if a word starts with a dash")
    .option("--max-cycles <n>", "stop after this many", wholeNumber(1))
    .option("--dir <folder>", "make this folder drive A; without it, no file is reachable")
    .addOption(loadOption())
    .addOption(engineOption())
    .addHelpText(
      "after",
      examples("cpm MBASIC.COM", "cpm MBASIC.COM < program-and-run.txt", "cpm --dir work ASM.COM HELLO"),
    )
    .addHelpText("after", "\nCtrl-C breaks into a program that listens for it. Otherwise, or pressed twice, it quits.")
    .configureOutput({ outputError: (text, write) => write(text.includes("unknown option") ? text + DASHES : text) })
    .action(runConsole);
}

async function runConsole(
  file: string,
  words: string[],
  options: { engine: Engine; maxCycles?: number; load?: number; dir?: string },
): Promise<void> {
  const { engine, maxCycles = Number.POSITIVE_INFINITY } = options;
  const { bytes, origin, start } = await loadCpmProgram(file, options.load);
  const folder = options.dir === undefined ? undefined : new (await import("../cpm/folder.ts")).HostFolder(options.dir);
  if (folder) keepFilesAtExit(folder);
  endWithReader();

  let atMargin = true;
  const flush = () => {
    const output = session.takeOutput();
    if (output) atMargin = output.endsWith("\n");
    return output === "" || process.stdout.write(output);
  };
  const complain = (message: string) => {
    flush();
    notice(`${atMargin || !process.stdout.isTTY ? "" : "\n"}${file}: ${message}`);
    atMargin = true;
    process.exitCode = Exit.noVerdict;
  };
  const unsupported = (call: UnsupportedCall) => complain(describeUnsupported(call));
  const session = new ConsoleSession(bytes, {
    engine,
    origin,
    start,
    drive: folder?.drive,
    tail: words.join(" "),
    unsupported,
  });
  const { cpu, strays } = session.machine;
  const keyboard = new Keyboard(session);

  // On the screen, the program's own output is its progress, and the cursor is its to place.
  const unseen = outputIsUnseen();
  let status: SessionStatus;
  try {
    for (;;) {
      const turnEnd = performance.now() + TURN_MS;
      do status = session.advance(maxCycles);
      while (status === "running" && cpu.cycles < maxCycles && performance.now() < turnEnd);
      const wantsKeys = (status === "waiting" || status === "polling") && !keyboard.ended;
      if (!wantsKeys && (status !== "running" || cpu.cycles >= maxCycles)) break;
      if (!flush()) await once(process.stdout, "drain");
      const waits = wantsKeys && session.backlog === 0;
      if (waits) folder?.flush();
      if (waits) clearProgress();
      else if (unseen) progress(() => `${file}  ${counted(cpu.cycles, "cycle")}`);
      await keyboard.listen(waits);
    }
  } finally {
    clearProgress();
    keyboard.close();
  }
  folder?.flush();

  flush();
  if (strays.suggestZ80 || (strays.first && process.exitCode)) complain(strays.describe()!);
  if (status === "running") complain(`It was still running at the limit of ${counted(maxCycles, "cycle")}.`);
  else if (status === "polling") complain("The input has ended, and it does nothing but poll the keyboard for ever.");
  else if (status === "halted" || status === "looping") complain(describeStop(status, cpu.pc));
  else if (!atMargin && process.stdout.isTTY) process.stdout.write("\n");
}

/** What a program has written is kept however the command ends. */
function keepFilesAtExit(folder: HostFolder): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, endBySignal);
  process.on("exit", () => {
    try {
      folder.flush();
    } catch (problem) {
      reportProblem(problem as Problem);
      process.exitCode = Exit.badInput;
    }
  });
}
