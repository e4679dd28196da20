import type { Command } from "commander";
import { examples } from "../options.ts";
import { loadGame } from "../rom/load.ts";
import { openView, type ViewOptions, withViewOptions } from "../serve/open-view.ts";

export default function (command: Command): void {
  withViewOptions(command)
    .description("play in the browser; this is the default command")
    .argument("[rom...]", "zips, folders, chips, images or Intel HEX files; with none, the bundled game")
    .addHelpText("after", examples("play", "play invaders.zip", "play --game landfall-siege --port 9000 --no-open"))
    .action(async (paths: string[], options: ViewOptions) => {
      // With nothing named, the page takes up whatever was last played.
      const named = paths.length > 0 || options.game !== undefined;
      await openView("play", named ? (await loadGame(paths, options)).sources : [], options);
    });
}
