/** The games that the user has: ours, and those whose ROMs they gave. */
import { signal } from "@preact/signals";
import type { Program } from "../../arcade/game.ts";
import type { Frame } from "../../arcade/screen.ts";
import { crc32 } from "../../base/crc32.ts";
import { Problem } from "../../base/problem.ts";
import { loadBundledProgram } from "../../bundled/arcade.ts";
import { BUNDLED, findBundled } from "../../bundled/programs.ts";
import { storage } from "../host/storage.ts";
import { worker } from "./worker.ts";

/** A program, and the key that its saves, scores and switches are kept under. */
export interface Cartridge {
  readonly key: string;
  readonly program: Program;
}

export interface OwnGame {
  readonly program: Program;
  readonly picture: Frame;
}

export const EDITIONS = BUNDLED.filter(({ machine }) => machine === "arcade");
export const isEdition = (key: string | undefined): boolean => EDITIONS.some(({ id }) => id === key);

/** The key of whatever the user last assembled. */
export const WORKBENCH = "workbench";

/** Also holds, for this visit, those that storage refused. */
export const ownGames = signal<ReadonlyMap<string, OwnGame>>(new Map());

export async function readShelf(): Promise<void> {
  const games = new Map(ownGames.peek());
  for (const key of await storage.keys("games/")) {
    const game = await storage.get<OwnGame>(key);
    if (game) games.set(key.slice("games/".length), game);
  }
  ownGames.value = games;
}

export const keyOf = ({ game, rom, embeddable }: Program): string =>
  embeddable ? WORKBENCH : `${game.id}-${crc32(rom)}`;

export async function shelve(program: Program): Promise<Cartridge> {
  const { game, rom, colourProm, embeddable } = program;
  const key = keyOf(program);
  const stored = { program: { game, rom, colourProm, embeddable }, picture: await worker.portraitOf(program) };
  ownGames.value = new Map(ownGames.peek()).set(key, stored);
  await storage.set(`games/${key}`, stored);
  return { key, program };
}

/** Removes the ROM and all that was kept for it. */
export async function unshelve(key: string): Promise<void> {
  const kept = [`games/${key}`, `scores/${key}`, ...(await storage.keys(`saves/${key}/`))];
  await Promise.all(kept.map(storage.remove));
  ownGames.value = new Map([...ownGames.peek()].filter(([other]) => other !== key));
}

export async function takeDown(key: string): Promise<Cartridge | undefined> {
  if (isEdition(key)) return { key, program: await loadBundledProgram(findBundled(key)!).catch(notDownloaded) };
  const program = ownGames.peek().get(key)?.program;
  if (!program || key === WORKBENCH) return program && { key, program };
  // A known game's wiring is looked up afresh, so that it gains from each release.
  const { gameOf } = await import("../../arcade/games/index.ts");
  return { key, program: { ...program, game: gameOf(program.game.id) ?? program.game } };
}

function notDownloaded(): never {
  const message = "That edition is not on this device yet, and could not be downloaded.";
  throw new Problem("edition-missing", message, "Check the connection, then reload the page.");
}
