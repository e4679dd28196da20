/** The game on the cabinet, which Play and Debug share, and the ways to change it. */
import { signal } from "@preact/signals";
import type { Program } from "../../arcade/game.ts";
import { crc32 } from "../../base/crc32.ts";
import type { IdentifyOptions } from "../../rom/identify.ts";
import { mergeScores } from "../../worker/high-scores.ts";
import { beforeUpdate } from "../host/offline.ts";
import { setting, storage } from "../host/storage.ts";
import { notify, report } from "../ui/notices.tsx";
import { resumePoint, saveAutomatically, saveForUndo } from "./saves.ts";
import { type Cartridge, EDITIONS, isEdition, readShelf, shelve, takeDown, unshelve, WORKBENCH } from "./shelf.ts";
import { tab } from "./tab.ts";
import { worker } from "./worker.ts";

export interface Loaded extends Cartridge {
  /** Whether it began from the automatic save. */
  readonly resumed: boolean;
  /** Whether a save brought an earlier release of one of our games. */
  readonly outdated: boolean;
}

const DEFAULT_GAME = EDITIONS[0]?.id ?? "";

/** A new value for each new session in the worker. */
export const current = signal<Loaded>();

const lastGame = setting("game", DEFAULT_GAME);
const switchSettings = setting<Record<string, Record<string, string>>>("switches", {});

let queue: Promise<unknown> = Promise.resolve();
let changing = false;

/** One change at a time, so that nothing is ever stored under another game's key. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** While true, what the worker says may be of either game. */
export const isChanging = (): boolean => changing;

export function autosave(): Promise<unknown> {
  return inTurn(async () => current.peek() && saveAutomatically(current.peek()!.key));
}

beforeUpdate(autosave);

/** Puts a game on the cabinet: at power-on, or at a save or replay. The one that it replaces is saved first. */
export function insert(cartridge: Cartridge, recording?: { text: string; name: string; resumed?: boolean }) {
  return inTurn(async () => {
    const { key } = cartridge;
    const before = current.peek()?.key;
    changing = true;
    try {
      if (before) await (before === key ? saveForUndo : saveAutomatically)(before);
      const kept = key === WORKBENCH ? undefined : await storage.get<Uint8Array>(`scores/${key}`);
      let { program } = cartridge;
      if (recording) program = await worker.open(recording.text, recording.name, program, kept);
      else await worker.powerOn(program, switchSettings.peek()[key] ?? {}, kept);
      const outdated = isEdition(key) && crc32(program.rom) !== crc32(cartridge.program.rom);
      lastGame.value = tab.game = key;
      current.value = { key, program, resumed: recording?.resumed ?? false, outdated };
    } finally {
      changing = false;
    }
  });
}

/** Carries on where a game was left, or switches it on. */
export async function resume(cartridge: Cartridge): Promise<void> {
  if (current.peek()?.key === cartridge.key) return;
  const point = await resumePoint(cartridge.key);
  try {
    if (point) await insert(cartridge, { text: point.text, name: "The automatic save", resumed: true });
  } catch (error) {
    report(error);
    return insert(cartridge);
  }
  if (!point) return insert(cartridge);
  if (!current.peek()!.outdated) return;
  if (!(await worker.look()).playing) return insert(cartridge);
  const message = `Your game goes on in the release of ${cartridge.program.game.title} that it began in.`;
  notify(message, { label: "Start the new one", run: () => insert(cartridge) });
}

/** Opens a game of the shelf. */
export async function openGame(key: string): Promise<void> {
  await resume((await takeDown(key)) ?? (await takeDown(DEFAULT_GAME))!);
}

/** Runs a program from power-on, and puts it on the shelf. */
export async function openProgram(program: Program): Promise<void> {
  await insert(await shelve(program));
  // Otherwise a reload would resume the build before this one.
  await autosave();
}

export async function forget(key: string): Promise<void> {
  if (current.peek()?.key === key) await openGame(DEFAULT_GAME);
  await inTurn(() => unshelve(key));
}

/** It leaves the address, so that a reload resumes whatever is played next. */
function takeNamedEdition(): string | undefined {
  const address = new URL(location.href);
  const named = address.searchParams.get("game") ?? "";
  if (!isEdition(named)) return undefined;
  address.searchParams.delete("game");
  history.replaceState(history.state, "", address);
  return named;
}

let loading: Promise<void> | undefined;

/** Resolves once a game is on the cabinet: the one in the address, or else the last one played. */
export function whenLoaded(): Promise<void> {
  loading ??= (async () => {
    await readShelf();
    if (current.peek()) return;
    await openGame(takeNamedEdition() ?? tab.game ?? lastGame.peek()).catch((error) => {
      report(error);
      return openGame(DEFAULT_GAME);
    });
  })();
  return loading;
}

/** The reset button. It also brings an earlier release of one of our games up to date. */
export async function reset(): Promise<void> {
  const { key, outdated } = current.peek()!;
  await (outdated ? insert((await takeDown(key))!) : worker.reset());
}

export async function setSwitch(name: string, position: string): Promise<void> {
  const { key } = current.peek()!;
  const all = switchSettings.peek();
  switchSettings.value = { ...all, [key]: { ...all[key], [name]: position } };
  await worker.setSwitch(name, position);
}

/** Merges, because another tab may have stored better ones meanwhile. */
export async function keepScores(seen: Uint8Array): Promise<void> {
  const { key, program } = current.peek()!;
  if (key === WORKBENCH) return;
  await storage.update<Uint8Array>(`scores/${key}`, (kept) => mergeScores(kept, seen, program.game.highScore!));
}

/** Opens ROMs, a save, a replay or sound samples. A refusal throws, and the running game goes on. */
export async function openFiles(files: File[], options?: IdentifyOptions): Promise<void> {
  const [{ sortOut }] = await Promise.all([import("./open-files.ts"), whenLoaded()]);
  if (files.length > 0) await sortOut(files, options);
}
