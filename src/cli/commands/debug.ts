import type { Command } from "commander";
import { fromBytes } from "../../base/input-file.ts";
import { examples } from "../options.ts";
import { loadGame } from "../rom/load.ts";
import { cpmProgramAt, type MachineName, machineOption } from "../rom/machine.ts";
import { openView, type ViewOptions, withViewOptions } from "../serve/open-view.ts";
import { notice } from "../terminal.ts";

export default function (command: Command): void {
  withViewOptions(command)
    .description("step through a game or a CP/M program in the browser")
    .argument("[program...]", "a game's ROM files, or one CP/M program; with none, the bundled game")
    .addOption(machineOption())
    .addHelpText("after", examples("debug", "debug invaders.zip", "debug TST8080.COM", "debug mine.bin --machine cpm"))
    .action(run);
}

async function run(paths: string[], options: ViewOptions & { machine?: MachineName }): Promise<void> {
  const program = cpmProgramAt(paths, options.machine);
  if (program) {
    notice(`${program.name} runs under CP/M.`);
    await openView("debug", [fromBytes(program.name, program.bytes)], { ...options, game: undefined, machine: "cpm" });
  } else if (paths.length > 0 || options.game !== undefined) {
    const { game, sources } = await loadGame(paths, { game: options.game, acceptCpm: true });
    notice(`${game.title} runs on the arcade board.`);
    await openView("debug", sources, { ...options, machine: "arcade" });
  } else {
    await openView("debug", [], options);
  }
}
