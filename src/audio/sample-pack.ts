/** The user's own recordings of the sounds. */
import { VOICES, type Voice } from "../arcade/game.ts";
import { counted } from "../base/format.ts";
import { baseName, type InputFile, isClutter, readWhole } from "../base/input-file.ts";
import { Problem } from "../base/problem.ts";
import { hasZipName, listZip } from "../base/zip.ts";
import { type Clip, ramp, SAMPLE_RATE, SHORT_FADE } from "./clip.ts";
import { type Signal, shaped } from "./signal.ts";

export interface Sample {
  readonly name: string;
  /** A whole WAV file. */
  readonly bytes: Uint8Array;
}

const MOST_SAMPLES = 100;
const MOST_MEGABYTES = 32;

/** The numbers of MAME's sample set, and the names in other packs with everything but letters and digits removed. */
const NAMES: Record<Voice, RegExp> = {
  saucer: /^0?0$|^(ufo|saucer|spaceship|mystery)(highpitch|fly(ing)?|loop)?$/,
  shot: /^0?1$|^(player)?(shoot|shot|fire|laser|missile)$/,
  playerDies: /^0?2$|^(explosion|flash)$|^(player|base)(dies?|death|hit|killed|explosion)$/,
  invaderHit: /^0?3$|^(invader|alien|inv)(killed|hit|dies?|death|explosion)$/,
  fleet1: /^0?4$|^(fastinvader|fleet(move(ment)?)?|walk|step|invader)1$/,
  fleet2: /^0?5$|^(fastinvader|fleet(move(ment)?)?|walk|step|invader)2$/,
  fleet3: /^0?6$|^(fastinvader|fleet(move(ment)?)?|walk|step|invader)3$/,
  fleet4: /^0?7$|^(fastinvader|fleet(move(ment)?)?|walk|step|invader)4$/,
  saucerHit: /^0?8$|^(ufo|saucer|mystery)(lowpitch|hit|killed|dies?|explosion)$/,
  bonusShip: /^0?9$|^(extendedplay|extraship|extralife|bonus(ship|life)?)$/,
};

/** The sound that a file's name suggests. */
export function voiceNamed(name: string): Voice | undefined {
  const plain = name.toLowerCase().replace(/\.wav$|[^a-z\d]/g, "");
  return VOICES.find((voice) => NAMES[voice].test(plain));
}

export const isWav = ({ name }: InputFile): boolean => /\.wav$/i.test(name);

/** The files with each zip among them replaced by its entries, none of them unpacked. */
export async function withZipsOpened(files: readonly InputFile[]): Promise<InputFile[]> {
  const wanted = files.filter(({ name }) => !isClutter(name));
  return (await Promise.all(wanted.map((file) => (hasZipName(file) ? listZip(file) : file)))).flat();
}

export async function readSamples(wavs: readonly InputFile[]): Promise<Sample[]> {
  checkRoom(wavs.map(({ size }) => size));
  return Promise.all(wavs.map(async (wav) => ({ name: baseName(wav.name), bytes: await readWhole(wav) })));
}

export function checkRoom(sizes: readonly number[]): void {
  if (sizes.length <= MOST_SAMPLES && sizes.reduce((sum, size) => sum + size, 0) <= MOST_MEGABYTES * 2 ** 20) return;
  const message = `That is too much sound: the limit is ${counted(MOST_SAMPLES, "sample")} and ${MOST_MEGABYTES} MB.`;
  throw new Problem("too-many-samples", message, "Give only the game's own sounds, or remove those that you have.");
}

/** Recordings are near full scale, and several play at once. */
const RECORDING_GAIN = 0.4;
const EDGE_FADE = 0.002;

/** A recording has its own ending, so it plays out. Only the saucer's repeats while its line is on. */
export function recordedClip(voice: Voice, recording: Signal): Clip {
  const length = recording.length / SAMPLE_RATE;
  const samples = shaped(recording, (time) => RECORDING_GAIN * ramp(time, EDGE_FADE) * ramp(length - time, EDGE_FADE));
  return voice === "saucer" ? { samples, loopStart: 0, release: SHORT_FADE } : { samples };
}
