import { closeSync, openSync, readSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { counted } from "../../base/format.ts";
import { Problem } from "../../base/problem.ts";
import { compareLog } from "../../suites/logs/compare.ts";
import { IGNORABLE, type Ignorable } from "../../suites/logs/fields.ts";
import { fileProblem } from "../files.ts";
import { loadProgram, type ProgramOptions, withProgram } from "../logs/program.ts";
import { comparisonText } from "../logs/report.ts";
import { examples, jsonOption } from "../options.ts";
import { clearProgress, Exit, printJson, progress } from "../terminal.ts";

const EXIT_CODES = { agrees: Exit.done, differs: Exit.failed, "no verdict": Exit.noVerdict } as const;
const CHUNK_BYTES = 2 ** 18;

export default function (command: Command): void {
  withProgram(
    command.argument("<log>", "your emulator's log, with its state at each instruction; - for standard input"),
  )
    .description("find where another emulator's log first goes wrong")
    .option("--ignore <fields>", "leave these out, such as ac,cycles", fieldList)
    .addOption(jsonOption())
    .addHelpText("after", examples("compare mine.log TST8080.COM", "compare mine.log invaders.zip --ignore ac,cycles"))
    .addHelpText("after", "\nExit codes: 0 agrees, 1 differs, 2 bad input, 3 no verdict.")
    .action(run);
}

function fieldList(text: string, earlier: Ignorable[] = []): Ignorable[] {
  const names = text.toLowerCase().split(/[\s,]+/) as Ignorable[];
  if (names.every((name) => IGNORABLE.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Choose from ${IGNORABLE.join(", ")}.`);
}

async function run(path: string, paths: string[], options: ProgramOptions & { ignore?: Ignorable[]; json?: boolean }) {
  if (/\.(com|zip|bin|rom)$/i.test(path)) {
    throw new Problem(
      "not-a-log",
      `${path} is named like a program, not a log.`,
      "Give the log first, and then the program.",
    );
  }
  const program = await loadProgram(paths, options);
  const name = path === "-" ? "stdin" : path;
  const chunks = path === "-" ? process.stdin : chunksOf(path);
  const onProgress = (lines: number) => progress(() => `Compared ${counted(lines, "line")}`);
  const { moment: _, ...comparison } = await compareLog(name, chunks, program, { ...options, onProgress }).catch(
    (error) => {
      throw fileProblem(error, "read", name);
    },
  );
  clearProgress();
  process.exitCode = EXIT_CODES[comparison.verdict];
  if (options.json) printJson(comparison);
  else process.stdout.write(comparisonText(comparison));
}

/** Each chunk is overwritten by the next. */
function* chunksOf(path: string): Generator<Uint8Array> {
  const file = openSync(path, "r");
  const chunk = new Uint8Array(CHUNK_BYTES);
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) yield chunk.subarray(0, size);
  } finally {
    closeSync(file);
  }
}
