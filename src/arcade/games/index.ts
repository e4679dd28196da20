import type { Game } from "../game.ts";
import { invaders } from "./invaders.ts";

/** The game of a MAME set, if it can be played. */
export function gameOf(id: string): Game | undefined {
  return [invaders].find((game) => game.id === id);
}
