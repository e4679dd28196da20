import { readFileSync } from "node:fs";
import { invaders } from "../../src/arcade/games/invaders.ts";

/** A program whose RAM records every input and the exact instruction of every interrupt, and MAME's trace of it. */
export const homebrew = {
  game: invaders,
  rom: new Uint8Array(readFileSync("test/fixtures/traces/homebrew/board.bin")),
};
export const traceText = readFileSync("test/fixtures/traces/homebrew/board.json", "utf8");
export const trace = JSON.parse(traceText);
