import { VIDEO_RAM } from "../../../src/arcade/memory-map.ts";
import { WIDTH } from "./cabinet.ts";
import { BUNKER_XS, BUNKER_Y, CANNON_Y, type Invasion, SAUCER_Y } from "./invasion.ts";

const solid = (width: number) => Array<number>(width).fill(0xff);

/** Counts the bytes of the screen with a lit pixel that nothing accounts for, or with a hole in the scenery. */
export function strays(game: Invasion) {
  const [allowed, needed, hidden] = [0, 0, 0].map(() => new Uint8Array(WIDTH * 32));
  const paint = (layer: Uint8Array, columns: number[], x: number, y: number) => {
    for (const [dx, byte] of columns.entries()) {
      layer[(x + dx) * 32 + (y >> 3)]! |= byte << (y & 7);
      layer[(x + dx) * 32 + (y >> 3) + 1]! |= byte >> (8 - (y & 7));
    }
  };
  const allow = (columns: number[], x: number, y: number) => paint(allowed!, columns, x, y);

  for (const y of [0, 224, 240]) allow(solid(WIDTH - 16), 8, y);
  for (let x = 0; x < WIDTH; x += 16) paint(needed!, game.bytes("Ground", 16), x, 16);
  for (const [index, x] of BUNKER_XS.entries()) {
    const bytes = game.bytes("Bunkers", 48, 48 * index);
    for (const [at, byte] of bytes.entries()) paint(needed!, [byte], x + (at >> 1), BUNKER_Y + 8 * (at & 1));
  }

  const { aliens, bombs } = game.state;
  for (const { x, y, row } of aliens) {
    for (const pose of [0, 16]) allow(game.bytes("AlienArt", 12, 32 * ((row + 1) >> 1) + pose + 2), x, y);
  }
  for (const { x, y } of bombs) allow(solid(3), x, y);
  allow(game.bytes("CannonArt", 13, 1), game.byte("CannonX"), CANNON_Y);
  if (game.byte("ShotY")) allow([0x0f], game.byte("ShotX"), game.byte("ShotY"));
  if (game.byte("SaucerShown")) allow(solid(16), game.byte("SaucerShown") - 17, SAUCER_Y);
  if (game.byte("WreckTimer")) allow(solid(21), game.byte("WreckX"), SAUCER_Y);
  for (let slot = 0; slot < game.at("MOST_EXPLOSIONS"); slot++) {
    const [timer, y, x, width] = game.bytes("Explosions", 4, slot * game.at("EXPLOSION_BYTES"));
    if (timer) paint(hidden!, solid(width!), x!, y!);
  }

  const screen = game.arcade.cpu.memory.subarray(VIDEO_RAM);
  let count = 0;
  for (let at = 0; at < allowed!.length; at++) {
    if ((screen[at]! ^ needed![at]!) & ~hidden![at]! & (needed![at]! | ~allowed![at]!)) count++;
  }
  return count;
}
