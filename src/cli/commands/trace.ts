import type { Command } from "commander";
import { counted } from "../../base/format.ts";
import { type TraceOptions, trace } from "../../suites/logs/trace.ts";
import { loadProgram, type ProgramOptions, withProgram } from "../logs/program.ts";
import { examples, wholeNumber } from "../options.ts";
import { clearProgress, Exit, endWithReader, notice, outputIsUnseen, progress } from "../terminal.ts";

/** As in a trace, an address is hexadecimal even with no prefix. */
const address = (text: string) => wholeNumber(0, 0xffff)(/^[\da-f]+$/i.test(text) ? `0x${text}` : text);

export default function (command: Command): void {
  withProgram(command)
    .description("print a line for each instruction of a CP/M program or a game")
    .option("--limit <n>", "print at most this many lines; a game has no end of its own", wholeNumber())
    .option("--from <n>", "start after this many instructions", wholeNumber())
    .option("--at <address>", "start when the program next reaches this hexadecimal address", address)
    .addHelpText(
      "after",
      examples(
        "trace TST8080.COM > good.log",
        "trace invaders.zip --from 40000 --limit 5000",
        "trace invaders.zip --at 0010 | less",
      ),
    )
    .action(run);
}

async function run(paths: string[], options: ProgramOptions & TraceOptions): Promise<void> {
  const chunks = trace(await loadProgram(paths, options), options);
  endWithReader();
  const unseen = outputIsUnseen();
  let step = chunks.next();
  for (; !step.done; step = chunks.next()) {
    const { bytes, lines } = step.value;
    if (lines === 0) progress(() => "Running to the start of the trace");
    else {
      if (unseen) progress(() => `Printed ${counted(lines, "line")}`);
      else clearProgress();
      await print(bytes);
    }
  }
  clearProgress();
  const { lines, reason } = step.value;
  if (reason) notice(reason);
  if (reason && lines === 0) process.exitCode = Exit.noVerdict;
}

/** Waits until the chunk has gone, so a slow reader holds the trace back. */
function print(chunk: Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(chunk, (error) => error ?? resolve()));
}
