/** Programs that the catalogue does not know. */
import type { Game } from "../arcade/game.ts";
import { RAM, RAM_END, ROM_END } from "../arcade/memory-map.ts";
import { crc32 } from "../base/crc32.ts";
import { counted, hex } from "../base/format.ts";
import { baseName } from "../base/input-file.ts";
import { Problem } from "../base/problem.ts";
import { homebrewGame, loadBundledProgram } from "../bundled/arcade.ts";
import { BUNDLED } from "../bundled/programs.ts";
import type { RecognisedGame } from "./finding.ts";
import { isBlank } from "./known-chips.ts";
import type { Dump } from "./scan.ts";

/** A dump as the board's address space. Where the board has no sockets it may hold only padding, or a mirror. */
export async function boardImage({ name, address, bytes }: Dump): Promise<Uint8Array> {
  const data = await bytes();
  const space = new Uint8Array(address + data.length);
  space.set(data, address);
  for (const [start, end] of [
    [RAM, RAM_END],
    [ROM_END, space.length],
  ] as const) {
    const stretch = space.subarray(start, end);
    if (isPadding(stretch) || stretch.every((byte, at) => byte === space[at % RAM])) continue;
    const message = `${name} does not fit the board: it has data from ${hex(start, 4)}H on, and the ROM sockets are 0000-1FFF and 4000-5FFF.`;
    throw new Problem("rom-too-large", message, "Check that it is the right file, and is meant for this board.");
  }
  return space.slice(0, space.length > RAM_END ? ROM_END : RAM).fill(0, RAM, RAM_END);
}

/** Text-mode copies add a line end or a Ctrl-Z. */
const isPadding = (bytes: Uint8Array): boolean => isBlank(bytes) || bytes.length <= 2;

/** One of our own games, as `export` wrote it; or else a program for the board of `host`. */
export async function unknownProgram(name: string, rom: Uint8Array, host?: Game): Promise<RecognisedGame> {
  for (const bundled of BUNDLED.filter(({ machine }) => machine === "arcade")) {
    const program = await loadBundledProgram(bundled);
    const ours = program.rom;
    const padded = rom.subarray(ours.length).every((byte) => byte === 0 || byte === 0xff);
    if (padded && ours.every((byte, at) => byte === (rom[at] ?? 0)))
      return { ...program, origin: "bundled", notices: [] };
  }
  const game = homebrewGame("unknown", baseName(name), {}, host);
  const about = `${counted(rom.length, "byte")}, CRC ${crc32(rom)}`;
  const notice = `${name} is an unknown program (${about}). It runs on the board of ${host?.title ?? "Space Invaders"}.`;
  return { game, rom, origin: "unknown", notices: [notice] };
}
