/** Programs that are none of MAME's sets: ours, and the user's. */
import type { Game, Program } from "../arcade/game.ts";
import { invaders } from "../arcade/games/invaders.ts";
import type { Bundled } from "../bundled/programs.ts";

const SCORE_BYTES = 2;

/** A board's wiring, with what a program's PUBLIC names tell of its RAM in place of what is known of the original's. */
export function homebrewGame(
  id: string,
  title: string,
  exports: Readonly<Record<string, number>> = {},
  host: Game = invaders,
): Game {
  const { highScore: address, highScoreEnd: end, credits, playing } = exports;
  const highScore =
    address === undefined
      ? undefined
      : { ...invaders.highScore!, address, length: end ? end - address : SCORE_BYTES, scoreLength: SCORE_BYTES };
  return { ...host, id, title, highScore, start: { ...host.start, credits, playing } };
}

export async function bundledProgram({ id, title, image }: Bundled): Promise<Program> {
  const { bytes, exports } = await image();
  return { game: homebrewGame(id, title, exports), rom: bytes };
}
