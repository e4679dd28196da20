/** Save slots. Each save has a key of its own, so none ever overwrites another, from this tab or any other. */
import type { Frame } from "../../arcade/screen.ts";
import { Problem } from "../../base/problem.ts";
import { storage } from "../host/storage.ts";
import { tab } from "./tab.ts";
import { worker } from "./worker.ts";

interface StoredSave {
  /** As an exported file has it. */
  readonly text: string;
  readonly picture: Frame;
  /** Milliseconds since 1970. */
  readonly time: number;
}

export interface Slot extends StoredSave {
  readonly key: string;
  readonly kind: "saved" | "auto" | "undo";
}

/** Each tab has one automatic save of a game. Those of this many tabs are kept. */
const MOST_AUTOMATIC = 4;

const automaticKey = (game: string) => `saves/${game}/auto-${tab.id}`;

async function slotsUnder(prefix: string): Promise<Slot[]> {
  const read = async (key: string) => {
    const save = await storage.get<StoredSave>(key);
    const kind = /\/(\w+)[^/]*$/.exec(key)![1] as Slot["kind"];
    return save ? [{ ...save, key, kind }] : [];
  };
  const slots = await Promise.all((await storage.keys(prefix)).map(read));
  return slots.flat().sort((one, other) => other.time - one.time);
}

/** Newest first. */
export const slotsOf = (game: string): Promise<Slot[]> => slotsUnder(`saves/${game}/`);

async function saveAs(key: string): Promise<boolean> {
  return storage.set(key, { ...(await worker.save()), time: Date.now() } satisfies StoredSave);
}

/** Saves the running game in a new slot. */
export async function saveSlot(game: string): Promise<void> {
  if (await saveAs(`saves/${game}/saved-${Date.now()}-${tab.id}`)) return;
  const message = "The game was not saved, because this browser's storage is full or blocked.";
  throw new Problem("not-saved", message, "To keep it as a file, choose Saves, then Export save.");
}

export const saveAutomatically = (game: string): Promise<boolean> => saveAs(automaticKey(game));

/** Keeps the game that a load is about to replace. */
export const saveForUndo = (game: string): Promise<boolean> => saveAs(`saves/${game}/undo`);

/** Where this tab left a game, or else where any did. */
export async function resumePoint(game: string): Promise<Slot | undefined> {
  const slots = await slotsUnder(`saves/${game}/auto-`);
  const point = slots.find(({ key }) => key === automaticKey(game)) ?? slots[0];
  for (const old of slots.slice(MOST_AUTOMATIC)) if (old !== point) await storage.remove(old.key);
  return point;
}
