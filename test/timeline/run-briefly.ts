import { frameEnd } from "../../src/arcade/beam.ts";
import { invaders } from "../../src/arcade/games/invaders.ts";
import { openRecording, readRecording } from "../../src/timeline/files.ts";

/** Whether a save or a replay runs for two frames. */
export function runBriefly(text: string): boolean {
  const { timeline } = openRecording(readRecording(text), { game: invaders, rom: Uint8Array.of(0x76) });
  return timeline.runUntil(timeline.now + frameEnd(2));
}
