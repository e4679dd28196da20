import { readdirSync } from "node:fs";
import { tracePath } from "../support/traces.ts";

const SOURCES = {
  "tommojphillips/Space-Invaders":
    "invaders invadpt2 galactic lrescue ballbomb galxwars spclaser ozmawars indianbt schaser",
  "drsdrs/mame-starter": "invaddlx invaderl rollingc",
};

/** Each game that has traces, and the dump that it needs. */
export const TRACED_GAMES = Object.entries(SOURCES).flatMap(([repository, sets]) =>
  sets.split(" ").map((set) => ({ set, zip: `${repository}/roms/${set}.zip` })),
);

export const GAME_TRACES = TRACED_GAMES.flatMap((game) =>
  readdirSync(tracePath(game.set)).map((file) => ({ ...game, name: `${game.set}/${file}` })),
);
