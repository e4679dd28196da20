import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assemble } from "../../src/asm/assemble.ts";
import { arcadeProgram } from "../../src/bundled/arcade.ts";
import { bytesOf } from "./support.ts";

test("the examples in the manual assemble as it says", () => {
  const examples = [...readFileSync("docs/assembler.md", "utf8").matchAll(/```asm\n(.*?)```/gs)];
  expect(examples.map(([, source]) => bytesOf(source))).toEqual([
    "06 64 05 C2 02 00 C5 D5 E5",
    "00 01 03 01 01 03 01 00 01 00 03 01 01 03 00 01",
  ]);
});

test("a game's PUBLIC names, in any case, tell the cabinet where its scores are", () => {
  const source =
    "PUBLIC HIGHSCORE, HighScoreLength, playing\nhighScore EQU 2000H\nhighScoreLength EQU 9\nplaying EQU 2010H\nNOP";
  const { game } = arcadeProgram({ id: "mine", title: "Mine" }, assemble(source));
  expect(game).toMatchObject({ highScore: { address: 0x2000, length: 9, scoreLength: 2 }, start: { playing: 0x2010 } });
});
