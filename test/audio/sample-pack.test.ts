import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { isWav, readSamples, recordedClip, voiceNamed, withZipsOpened } from "../../src/audio/sample-pack.ts";
import { fromBytes } from "../../src/base/input-file.ts";

test.for([
  ["saucer", "0.wav", "ufo_highpitch.wav"],
  ["shot", "1.WAV", "shoot.wav"],
  ["playerDies", "2.wav", "explosion.wav"],
  ["invaderHit", "3.wav", "Invader Killed.wav"],
  ["fleet1", "4.wav", "fastinvader1.wav"],
  ["fleet4", "7.wav", "fastinvader4.wav"],
  ["saucerHit", "8.wav", "ufo_lowpitch.wav"],
  ["bonusShip", "9.wav", "extendedplay.wav"],
  [undefined, "18.wav", "music.wav"],
])("%s is meant by %s and %s", ([voice, ...names]) => {
  expect(names.map(voiceNamed)).toEqual([voice, voice]);
});

test("samples are found loose and in zips, without clutter", async () => {
  const bytes = Uint8Array.of(1, 2, 3);
  const zip = zipSync({ "pack/0.wav": bytes, "__MACOSX/pack/._0.wav": bytes, "notes.txt": bytes });
  const files = await withZipsOpened([fromBytes("invaders.zip", zip), fromBytes("shoot.wav", bytes)]);
  expect(await readSamples(files.filter(isWav))).toEqual([
    { name: "0.wav", bytes },
    { name: "shoot.wav", bytes },
  ]);
});

test("too much sound is refused unread", async () => {
  const huge = { name: "0.wav", size: 2 ** 30, read: () => expect.unreachable() };
  await expect(readSamples([huge])).rejects.toThrow("32 MB");
});

test("a recording that is off centre still begins and ends at zero", () => {
  const { samples } = recordedClip("shot", new Float32Array(4800).fill(1));
  expect([samples[0], samples.at(-1) < 0.01, samples[2400] > 0.3]).toEqual([0, true, true]);
});
