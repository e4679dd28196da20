import { existsSync, readFileSync } from "node:fs";

import type { Plugin } from "vite";
import { Arcade } from "../src/arcade/arcade.ts";
import { assemble } from "../src/asm/assemble.ts";
import { arcadeProgram } from "../src/bundled/arcade.ts";
import { CATALOGUE, type Entry } from "../src/bundled/catalogue.ts";
import { drawFrame } from "../src/video/picture.ts";
import { encodePng } from "../src/video/png.ts";

const read = (path: string) => (existsSync(`roms/${path}`) ? readFileSync(`roms/${path}`, "utf8") : undefined);
const ENTRIES = CATALOGUE.filter(({ entry }) => read(entry));
const assembleEntry = ({ entry }: Entry) => assemble(read(entry)!, { file: entry, read });

const MODULE = "virtual:shelf-pictures";
/** Left alone, each game is well into its demonstration by then. */
const FRAME = 1100;

/** Photographs each bundled game during the build, so that the shelf shows them without downloading them. */
export function shelfPictures(): Plugin {
  return {
    name: "shelf-pictures",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const games = ENTRIES.filter(({ machine }) => machine === "arcade");
      const pictures = games.map((game) => [game.id, photograph(new Arcade(arcadeProgram(game, assembleEntry(game))))]);
      return `export default ${JSON.stringify(Object.fromEntries(pictures))};`;
    },
  };
}

function photograph(arcade: Arcade): string {
  arcade.runFrames(FRAME);
  const png = encodePng(drawFrame(arcade.capture(), arcade.game.screen));
  return `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
}
