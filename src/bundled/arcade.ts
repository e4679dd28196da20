import type { Game, Program } from "../arcade/game.ts";
import { invaders } from "../arcade/games/invaders.ts";
import { RAM } from "../arcade/memory-map.ts";
import type { Bundled, BundledImage } from "./programs.ts";

/** A program that is not one of MAME's sets. It may tell the cabinet about itself through PUBLIC symbols. */
export function homebrewGame(id: string, title: string, exports: BundledImage["exports"] = {}, host = invaders): Game {
  const { highScore: address, scoreLength = 2, highScoreLength: length = scoreLength, credits, playing } = exports;
  return {
    ...host,
    id,
    title,
    highScore: address === undefined ? undefined : { address, length, scoreLength, restoreAfterFrame: 2 },
    start: { ...host.start, credits, playing },
  };
}

/** An assembled game in the sockets of the Space Invaders board. */
export function arcadeProgram({ id, title }: { id: string; title: string }, image: BundledImage): Program {
  const rom = new Uint8Array(Math.max(RAM, image.origin + image.bytes.length));
  rom.set(image.bytes, image.origin);
  return { game: homebrewGame(id, title, image.exports), rom };
}

export const loadBundledProgram = async (bundled: Bundled): Promise<Program> =>
  arcadeProgram(bundled, await bundled.image());
