/** Works out what dropped or picked files are: a save or a replay, sound samples, or ROMs. */

import type { IdentifyOptions } from "../../rom/identify.ts";
import { romChecksum } from "../../timeline/files/open.ts";
import { MOST_RECORDING_BYTES } from "../../timeline/files/read.ts";
import { offerSamples } from "../sound/samples.ts";
import { notify, notifyDuring, withdraw } from "../ui/notices.tsx";
import { current, insert } from "./game.ts";
import { openRoms } from "./open-roms.ts";
import { type Cartridge, isEdition, ownGames, shelve, takeDown, WORKBENCH } from "./shelf.ts";
import { worker } from "./worker.ts";

let lastRefusal: Error | undefined;

/** Each try replaces the last one's refusal, so that they do not pile up over the game. */
export async function sortOut(files: File[], options?: IdentifyOptions): Promise<void> {
  withdraw(lastRefusal?.message);
  await open(files, options).catch((error) => {
    lastRefusal = error;
    throw error;
  });
}

async function open(files: File[], options?: IdentifyOptions): Promise<void> {
  const [first] = files as [File];
  if (files.length === 1 && (await isRecording(first)))
    await notifyDuring(`Opening ${first.name}…`, openRecording(first));
  else if (!(await notifyDuring("Looking for sound samples…", offerSamples(files)))) await openRoms(files, options);
}

async function isRecording(file: File): Promise<boolean> {
  return /\.json$/i.test(file.name) || /^\s*\{\s*"/.test(await file.slice(0, 64).text());
}

async function openRecording(file: File): Promise<void> {
  const text = await file.slice(0, MOST_RECORDING_BYTES + 1).text();
  const { kind, set, crc32, embedded } = await worker.describe(text, file.name);
  const running = current.peek()!;
  if (embedded && !isEdition(set)) {
    await insert({ ...running, key: WORKBENCH }, { text, name: file.name });
    await shelve(current.peek()!.program);
  } else {
    const cartridge = embedded ? await takeDown(set!) : await findRom(set, crc32);
    await insert(cartridge ?? running, { text, name: file.name });
  }
  notify(kind === "save" ? `Loaded ${file.name}.` : `Playing ${file.name}. Press any control to take over.`);
}

/** A recording names its ROM by checksum; one written by hand may give only the set. */
async function findRom(set: string | undefined, crc32: string | undefined): Promise<Cartridge | undefined> {
  const keys = [...ownGames.peek().keys(), ...(isEdition(set) ? [set!] : [])];
  const cartridges = [current.peek(), ...(await Promise.all(keys.map(takeDown)))];
  return cartridges.find((one) => (crc32 ? romChecksum(one!.program) === crc32 : one!.program.game.id === set));
}
