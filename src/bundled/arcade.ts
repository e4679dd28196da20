import type { Game, Program } from "../arcade/game.ts";
import { invaders } from "../arcade/games/invaders.ts";
import { RAM } from "../arcade/memory-map.ts";
import type { Bundled, BundledImage } from "./programs.ts";

/** A program that is not one of MAME's sets. It may tell the cabinet about itself through PUBLIC symbols. */
export function homebrewGame(id: string, title: string, exports: BundledImage["exports"] = {}, host = invaders): Game {
  const named = (name: string): number | undefined =>
    Object.entries(exports).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const [address, rows, rowLength] = [named("highScore"), named("scoreRows"), named("scoreRowLength")];
  const scoreLength = named("scoreLength") ?? 2;
  const length = named("highScoreLength") ?? scoreLength;
  const table = rows && rowLength ? { table: { rows, rowLength } } : {};
  return {
    ...host,
    id,
    title,
    highScore: address === undefined ? undefined : { address, length, scoreLength, ...table, restoreAfterFrame: 4 },
    start: { ...host.start, credits: named("credits"), playing: named("playing") },
  };
}

/** An assembled game in the sockets of the Space Invaders board. */
export function arcadeProgram({ id, title }: { id: string; title: string }, image: BundledImage): Program {
  const rom = new Uint8Array(Math.max(RAM, image.origin + image.bytes.length));
  rom.set(image.bytes, image.origin);
  return { game: homebrewGame(id, title, image.exports), rom, embeddable: true };
}

export const loadBundledProgram = async (bundled: Bundled): Promise<Program> =>
  arcadeProgram(bundled, await bundled.image());
