import type { Command } from "commander";
import { grouped } from "../../base/format.ts";
import { Problem } from "../../base/problem.ts";
import { loadBundledProgram } from "../../bundled/arcade.ts";
import { BUNDLED, findBundled } from "../../bundled/programs.ts";
import { extensionOf, OUTPUT_HELP, programFile, writeProgram } from "../asm/output.ts";
import { checkOutputs, replacedFile, writeOutput } from "../files.ts";
import { examples } from "../options.ts";
import { gameOption, loadGame } from "../rom/load.ts";
import { notice } from "../terminal.ts";

const BUNDLED_IDS = BUNDLED.map(({ id }) => id).join(", ");

export default (command: Command): void => {
  command
    .description("write a game as one page that plays it, or a bundled program for MAME or your own emulator")
    .argument("[program...]", "your game, as source or an image, and any patches")
    .addOption(gameOption())
    .requiredOption("-o, --output <file>", `${OUTPUT_HELP}, but .html is a page`)
    .addHelpText("after", `\nThe bundled programs: ${BUNDLED_IDS}`)
    .addHelpText(
      "after",
      examples(
        "export game.asm -o game.html",
        "export --game landfall -o invaders.zip",
        "export --game selfcheck -o selfcheck.com",
        "export --game boardcheck -o invaders.bin",
      ),
    )
    .action(async (paths: string[], { game, output }: { game?: string; output: string }) => {
      if (/^\.html?$/.test(extensionOf(output))) return writePage(paths, game, output);
      if (paths.length === 0) return writeBundled(game, output);
      const remedy = "End it with .html. To make an image from source, use `arcade80 asm`.";
      throw new Problem("wrong-format", `${output} is not a name for a page.`, remedy);
    });
};

async function writePage(paths: string[], game: string | undefined, output: string): Promise<void> {
  const [{ exportPage }, loaded] = await Promise.all([
    import("../../session/share/page.ts"),
    loadGame(paths, { game }),
  ]);
  const page = Buffer.from(exportPage(loaded));
  await checkOutputs(loaded.inputs, { page: output });
  if (!game && paths.length === 0) await refuseToChange(output, page);
  await writeOutput(output, page);
  notice(`${output} is ${grouped(page.length)} bytes. Open it in any browser: it needs no other file.`);
}

/** With no game named, the output may be the user's own, put where the value of -o was forgotten. */
async function refuseToChange(output: string, contents: Uint8Array): Promise<void> {
  const old = replacedFile(output);
  if (!old || Buffer.compare(await old.read(0, contents.length + 1), contents) === 0) return;
  const remedy = "Name your program before -o and the output after it. To replace the file, add --game landfall.";
  throw new Problem("overwrites-other-game", `No game is named, so ${output} would be replaced by Landfall.`, remedy);
}

async function writeBundled(game: string | undefined, output: string): Promise<void> {
  const id = game ?? "landfall";
  const program = findBundled(id);
  if (!program) throw new Problem("unknown-game", `"${id}" is not a bundled program.`, `Choose one of ${BUNDLED_IDS}.`);
  const isArcade = program.machine === "arcade";
  if (extensionOf(output) === (isArcade ? ".com" : ".zip")) {
    const [kind, extensions] = isArcade
      ? ["a program for the arcade board", ".html, .zip, .bin or .hex"]
      : ["a CP/M program", ".com, .bin or .hex"];
    throw new Problem("wrong-format", `${program.title} is ${kind}.`, `Write it as ${extensions}.`);
  }
  const image = isArcade ? { origin: 0, bytes: (await loadBundledProgram(program)).rom } : await program.image();
  await checkOutputs([], { program: output }, { program: image.bytes });
  if (!game) await refuseToChange(output, (await programFile(output, image)).contents);
  await writeProgram(output, image);
}
