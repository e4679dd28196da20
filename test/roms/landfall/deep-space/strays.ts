import { WIDTH } from "../cabinet.ts";
import type { DeepSpace, Spot } from "./game.ts";

const STATUS_BYTES = 2;

/** Counts the bytes below the status line that differ from a picture drawn afresh from the game's variables. */
export function strayBytes(game: DeepSpace): number {
  // A wrecked ship is plotted before the frame begins, and is not yet off the screen.
  if (game.byte("LeftJobs") || game.byte("RightJobs")) return 0;
  const { memory } = game.arcade.cpu;
  const videoRam = game.at("VIDEO_RAM");
  const left = memory.slice(videoRam, videoRam + WIDTH * 32);

  const rubOut = (sprite: number, width: number, tall: number, x: number, y: number) => {
    for (let index = 0; index < width * tall; index++) {
      const offset = 32 * (x + Math.floor(index / tall)) + (y >> 3) + (index % tall);
      const pixels = memory[sprite + index]! << (y & 7);
      left[offset]! ^= pixels;
      left[offset + 1]! ^= pixels >> 8;
    }
  };
  const rubOutPicture = ({ picture, x, y }: Spot & { picture: number }) => {
    const width = memory[picture]!;
    if (picture) rubOut(game.word(picture, 3), width, memory[picture + 2]!, x - (width >> 1), y);
  };

  for (const thing of [...game.aliens, ...game.actors()]) rubOutPicture(thing);
  if (game.alive) rubOutPicture(game.ship);
  if (game.byte("FlameLit")) rubOutPicture({ ...game.ship, picture: game.at("Flame") });
  for (const { x, y } of game.shots) left[32 * x + y / 8]! ^= 0xff;
  for (const { x, y, look, shown } of game.bombs) {
    if (shown) rubOut(game.at("BombArt") + game.at(look) + 8 * (y & 7), 3, 2, x - 1, y & ~7);
  }

  if (game.level % 5 === 0) {
    const flashing = game.byte("BossFlashes") % 2 === 1;
    if (game.byte("BossHealth") ? !flashing : flashing) rubOutPicture(game.boss);
    for (let notch = 0; notch < game.byte("HealthShown"); notch++) {
      rubOutPicture({ picture: game.at("HealthNotch"), x: game.byte("HealthX") + notch, y: game.at("HEALTH_Y") });
    }
  } else {
    for (const { slot } of game.actors("distant_saucer")) {
      const record =
        game.at("Records") + ((slot - game.at("Saucers")) / game.at("ACTOR_BYTES")) * game.at("RECORD_BYTES");
      const offset = game.word(record, 1) - videoRam;
      rubOut(record + 5, game.byte(record), 2, offset >> 5, (offset & 31) * 8);
    }
  }

  let strays = 0;
  for (let offset = 0; offset < left.length; offset++) if (left[offset] && offset % 32 < 32 - STATUS_BYTES) strays++;
  return strays;
}
