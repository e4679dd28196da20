/** Where programs keep their credits and their high score. A clone may differ, so only sets that were run are here. */
import type { Game, HighScore } from "../game.ts";
import { PATIENT_START } from "./parts.ts";

function score(address: number, length: number, restoreAfterFrame = 2): HighScore {
  return { address, length, scoreLength: length, restoreAfterFrame };
}

const highFirst = (highScore: HighScore): HighScore => ({ ...highScore, highByteFirst: true });

const start = (credits: number, playing?: number) => ({
  bootFrames: 40,
  holdFrames: 6,
  waitFrames: 30,
  credits,
  playing,
});

const taito = { highScore: score(0x20f4, 2), start: start(0x20eb, 0x20ef) };

export const KNOWN_RAM: Readonly<Record<string, Pick<Game, "highScore" | "start">>> = {
  invadpt2: taito,
  invaddlx: taito,
  lrescue: taito,
  invaderl: { ...taito, highScore: score(0x20e0, 3) },
  galactic: { highScore: score(0x20a8, 3), start: start(0x2002, 0x2006) },
  ballbomb: { highScore: highFirst(score(0x20dc, 3, 9)), start: start(0x20e7, 0x20e4) },
  galxwars: { highScore: highFirst(score(0x2005, 6)), start: start(0x2002, 0x2019) },
  spclaser: { highScore: score(0x2034, 2, 10), start: start(0x2202, 0x2050) },
  ozmawars: { highScore: score(0x2043, 2, 10), start: start(0x2046, 0x2048) },
  // Its demonstration can take 100 frames to answer a coin.
  indianbt: { highScore: score(0x2314, 2), start: { ...start(0x230a, 0x2304), waitFrames: 110 } },
  schaser: { highScore: highFirst(score(0x233f, 3, 29)), start: start(0x233d) },
  // It finishes a scene of its demonstration before it looks at the start buttons.
  rollingc: { start: { ...PATIENT_START, waitFrames: 360, credits: 0x2301 } },
};
