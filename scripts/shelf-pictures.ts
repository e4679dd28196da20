import { encode } from "fast-png";
import type { Plugin } from "vite";
import type { Program } from "../src/arcade/game.ts";
import { screenSize } from "../src/arcade/screen.ts";
import { arcadeProgram } from "../src/bundled/arcade.ts";
import { CATALOGUE } from "../src/bundled/catalogue.ts";
import { channelsOf, paint, paletteOf } from "../src/video/picture.ts";
import { portraitOf } from "../src/worker/portrait.ts";
import { assembleEntry } from "./assembly-plugin.ts";

/** Photographs each bundled game during the build, so that the shelf shows them without downloading them. */
export function shelfPictures(): Plugin {
  return {
    name: "shelf-pictures",
    resolveId: { filter: { id: /^virtual:shelf-pictures$/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:shelf-pictures$/ },
      handler() {
        const games = CATALOGUE.filter(({ machine }) => machine === "arcade");
        const pictures = games.map((game) => [game.id, photograph(arcadeProgram(game, assembleEntry(game)))]);
        return `export default ${JSON.stringify(Object.fromEntries(pictures))};`;
      },
    },
  };
}

/** With a palette, the picture is half the size of one in full colour. */
function photograph(program: Program): string {
  const { screen } = program.game;
  const { width, height } = screenSize(screen);
  const palette = paletteOf(screen);
  const data = new Uint8Array(width * height);
  paint(portraitOf(program), screen, data, [...palette.keys()]);
  const png = encode({ width, height, data, channels: 1, palette: palette.map(channelsOf) }, { zlib: { level: 9 } });
  return `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
}
