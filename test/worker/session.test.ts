import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { frameEnd } from "../../src/arcade/beam.ts";
import { assemble } from "../../src/asm/assemble.ts";
import { fromBytes } from "../../src/base/input-file.ts";
import { arcadeProgram } from "../../src/bundled/arcade.ts";
import { recognise } from "../../src/rom/recognise.ts";
import { openRecording, readRecording, writeReplay } from "../../src/timeline/files.ts";
import { mergeScores } from "../../src/worker/high-scores.ts";
import { powerOn, Session } from "../../src/worker/session.ts";
import { dump } from "../support/dumps.ts";

/** Clears its high score as it boots, and raises it by one in each frame that fire is down. */
const program = arcadeProgram(
  { id: "counter", title: "Counter" },
  assemble(`
        public highScore
highScore equ 2000h
        jmp boot
        org 8
        ei
        ret
        org 10h
        in 1
        ani 10h
        jz done
        lda highScore
        adi 1
        daa
        sta highScore
done:   out 6
        ei
        ret
boot:   lxi sp,2400h
        lxi h,0
        shld highScore
        ei
        jmp $
  `),
);

const switchOn = (kept?: number[]) =>
  new Session((options) => powerOn(program, {}, options), kept && Uint8Array.from(kept));
const scoreIn = ({ arcade }) => [...arcade.ram.subarray(0, 2)];

test("a kept high score comes back after power-on, a reset and a rewind, and a replay has it too", () => {
  const session = switchOn([0x50, 0x12]);
  for (const upset of [() => {}, () => session.reset(), () => session.rewind(1000)]) {
    upset();
    session.advance(10);
    expect(scoreIn(session)).toEqual([0x50, 0x12]);
  }
  const replay = openRecording(readRecording(writeReplay(program, session.timeline)));
  replay.timeline.runUntil(frameEnd(10));
  expect(scoreIn(replay)).toEqual([0x50, 0x12]);
});

test("a new high score is told once, and not again by seeking, run-ahead or a worse game", () => {
  const session = switchOn([0x08, 0]);
  session.advance(10);
  session.moment();
  session.press("p1Fire", true);
  session.advance(3);
  session.press("p1Fire", false);
  session.advance(3);
  expect(session.moment().scores).toEqual(Uint8Array.of(0x11, 0));
  session.rewind(6);
  session.advance(5);
  expect(scoreIn(session)).toEqual([0x08, 0]);
  session.press("p1Fire", true);
  expect(session.moment(9).scores).toBeUndefined();
});

test("whatever a player does, the session ends as a straight run of its replay does", () => {
  const frames = fc.nat(12);
  const control = fc.constantFrom("p1Fire", "p2Fire", "p1Left", "coin");
  const step = fc.oneof(
    fc.tuple(fc.constantFrom("advance", "advance", "rewind", "seek", "moment"), frames),
    fc.tuple(fc.constant("press"), control, fc.boolean()),
    fc.tuple(fc.constantFrom("reset", "start"), fc.constant(1)),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      const session = switchOn([0x03, 0]);
      for (const [call, ...values] of [...steps, ["advance", 1]]) session[call](...values);
      const replay = openRecording(readRecording(writeReplay(program, session.timeline)));
      replay.timeline.runUntil(frameEnd(session.arcade.frame));
      expect(replay.arcade.snapshot()).toEqual(session.arcade.snapshot());
    }),
    { numRuns: 30 },
  );
});

test("a far seek in a replay goes by stages, and ends where a straight run does", () => {
  const inputs = [
    [30_000, "p1Fire", true],
    [30_007, "p1Fire", false],
  ];
  const text = JSON.stringify({ ...JSON.parse(writeReplay(program, switchOn().timeline)), frames: 50_000, inputs });
  const session = new Session((options) => openRecording(readRecording(text), program, options));
  const stages = [];
  while (!session.seek(45_000)) stages.push(session.arcade.frame);
  expect(stages).toEqual([20_000, 40_000]);
  expect([session.arcade.frame, ...scoreIn(session)]).toEqual([45_000, 0x07, 0]);
  // What has been run once is reached at once, and the end of the replay is the end of the way.
  expect([session.seek(10), session.seek(44_000), session.seek(1e9)]).toEqual([true, true, true]);
});

test("in Space Invaders one Start begins a game, and its score is the next visit's high score", async (context) => {
  const zip = readFileSync(dump(context, "tommojphillips/Space-Invaders/roms/invaders.zip"));
  const [invaders] = await recognise([fromBytes("invaders.zip", zip)]);
  const visit = (kept?: Uint8Array) => new Session((options) => powerOn(invaders, {}, options), kept);
  const first = visit();
  first.start(1);
  first.advance(60);
  expect(first.moment().playing).toBe(true);
  for (let shot = 0; first.arcade.ram[0xef]; shot++) {
    first.press(shot % 9 ? "p1Fire" : "p1Right", true);
    first.advance(10);
    for (const control of ["p1Fire", "p1Right"] as const) first.press(control, false);
    first.advance(10);
  }
  const playerScore = first.arcade.ram.slice(0xf8, 0xfa);
  expect(playerScore).not.toEqual(Uint8Array.of(0, 0));

  const second = visit(first.moment().scores);
  second.advance(100);
  expect(second.arcade.ram.slice(0xf4, 0xf6)).toEqual(playerScore);
});

test("Galaxy Wars sees a tap, in whichever frame it falls", async (context) => {
  const zip = readFileSync(dump(context, "tommojphillips/Space-Invaders/roms/galxwars.zip"));
  const [galaxyWars] = await recognise([fromBytes("galxwars.zip", zip)]);
  const pictureAfter = (frames: number, taps: boolean) => {
    const session = new Session((options) => powerOn(galaxyWars, {}, options));
    session.start(1);
    session.advance(frames);
    if (taps) for (const pressed of [true, false]) session.press("p1Right", pressed);
    session.advance(20);
    return String(session.arcade.capture().bits);
  };
  const frames = Array.from({ length: 10 }, (_, index) => 600 + index);
  expect(frames.filter((frame) => pictureAfter(frame, true) === pictureAfter(frame, false))).toEqual([]);
});

test("two tabs' tables merge row by row", () => {
  const layout = { address: 0, length: 7, scoreLength: 1, restoreAfterFrame: 0, table: { rows: 3, rowLength: 2 } };
  const [ann, bob, cat, nobody] = [
    [0x90, 65],
    [0x75, 66],
    [0x10, 67],
    [0, 0],
  ];
  const scores = (...rows: number[][]) => Uint8Array.from([rows[0][0], ...rows.flat()]);
  expect(mergeScores(scores(ann, cat, nobody), scores(bob, cat, nobody), layout)).toEqual(scores(ann, bob, cat));
  expect(mergeScores(scores(cat, nobody, nobody), scores(cat, cat, nobody), layout)).toEqual(scores(cat, cat, nobody));
});

test("a score kept high byte first is compared that way", () => {
  const layout = { address: 0, length: 2, scoreLength: 2, restoreAfterFrame: 0, highByteFirst: true };
  expect(mergeScores(Uint8Array.of(0x01, 0x00), Uint8Array.of(0x00, 0x99), layout)).toEqual(Uint8Array.of(0x01, 0x00));
});
