/** Plays the likeliest game among some files, and puts the others on the shelf. */
import { signal } from "@preact/signals";
import { counted } from "../../base/format.ts";
import { fromBlob, type InputFile } from "../../base/input-file.ts";
import type { IdentifyOptions } from "../../rom/identify.ts";
import { type RecognisedGame, recognise, recogniseNamed } from "../../rom/recognise.ts";
import { notify, notifyDuring } from "../ui/notices.tsx";
import { openGame, resume } from "./game.ts";
import { keyOf, shelve } from "./shelf.ts";

/** Ends once a game is running. A browser takes a millisecond or two over each file, so the search may go on behind it. */
export async function openRoms(picked: readonly File[], options?: IdentifyOptions): Promise<void> {
  const files = picked.map(fromBlob);
  const named = await notifyDuring(lookingThrough(files), recogniseNamed(files, options));
  const [first, ...others] = named.length > 0 ? named : await search(files, options);
  if (!first) return;
  const { notices, origin, ...program } = first;
  if (origin === "bundled") await openGame(program.game.id);
  else await resume(await shelve(program));
  for (const notice of notices) notify(notice);

  void shelveAll(others).then(async () => {
    if (named.length === 0) return;
    const shelved = new Set(named.map(keyOf));
    await shelveAll((await search(files, options)).filter((game) => !shelved.has(keyOf(game))));
  });
}

const lookingThrough = (files: readonly InputFile[]): string => `Looking through ${counted(files.length, "file")}…`;

/** Gives nothing if the user stops it. */
function search(files: readonly InputFile[], options?: IdentifyOptions): Promise<RecognisedGame[]> {
  const stop = new AbortController();
  const progress = signal(0);
  function onProgress(done: number): void {
    stop.signal.throwIfAborted();
    progress.value = done / files.length;
  }
  const found = recognise(files, { ...options, onProgress }).catch((error) => {
    if (error === stop.signal.reason) return [];
    throw error;
  });
  return notifyDuring(lookingThrough(files), found, { progress, action: { label: "Stop", run: () => stop.abort() } });
}

async function shelveAll(games: readonly RecognisedGame[]): Promise<void> {
  const dumps = games.filter(({ origin }) => origin === "dump");
  for (const game of dumps) await shelve(game);
  if (dumps.length > 0) notify(`Added ${counted(dumps.length, "more game")} to your shelf.`);
}
