/** What Play does when an action goes down. Those that act while held, such as rewind, belong to the transport. */
import { download } from "../host/files.ts";
import type { Action, Command } from "../input/actions.ts";
import { isControl } from "../input/actions.ts";
import { keyFor } from "../input/key-names.ts";
import { current, insert, reset } from "../session/game.ts";
import { type Slot, saveSlot, slotsOf } from "../session/saves.ts";
import { takeDown } from "../session/shelf.ts";
import { worker } from "../session/worker.ts";
import { notify } from "../ui/notices.tsx";
import { screenshot } from "./monitor/screenshot.ts";
import { muted } from "./preferences.ts";
import { paused, playing, replaying, setPaused, stepFrame, welcoming } from "./transport.ts";

/** A name such as `landfall-2027-03-09-1842.save.json`, in local time. */
export function fileName(extension: string, time = Date.now()): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString();
  return `${current.peek()!.program.game.id}-${local.slice(0, 10)}-${local.slice(11, 16).replace(":", "")}.${extension}`;
}

export async function loadSlot({ text }: Slot): Promise<void> {
  await insert((await takeDown(current.peek()!.key))!, { text, name: "The save" });
}

async function enterFullScreen(): Promise<void> {
  try {
    await document.documentElement.requestFullscreen();
  } catch {
    notify("The browser did not allow full screen.");
  }
}

export const COMMANDS = {
  async start() {
    if (paused.peek() || (playing.peek() && !replaying.peek())) setPaused(!paused.peek());
    else await worker.start(1);
  },
  pause: () => setPaused(!paused.peek()),
  previousFrame: () => stepFrame(-1),
  nextFrame: () => stepFrame(1),
  async save() {
    await saveSlot(current.peek()!.key);
    notify("Saved.");
  },
  async load() {
    const last = (await slotsOf(current.peek()!.key)).find(({ kind }) => kind === "saved");
    if (last) await loadSlot(last);
    else notify(`This game has no save yet. Press ${keyFor("save")} to make one.`);
  },
  async reset() {
    await reset();
    setPaused(false);
  },
  mute() {
    muted.value = !muted.peek();
  },
  fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : enterFullScreen()),
  screenshot: async () => download(fileName("png"), await screenshot()),
} satisfies { [C in Command]?: () => unknown };

export function perform(action: Action): void {
  if (!current.peek()) return;
  if (action in COMMANDS) COMMANDS[action as keyof typeof COMMANDS]();
  else if (isControl(action) && welcoming.peek()) setPaused(false);
}
