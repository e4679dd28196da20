import { expect, test } from "vitest";
import { type DeepSpace, switchOnDeepSpace } from "./game.ts";

const table = (game: DeepSpace) => [152, 136, 120, 104, 88].map((y) => game.text(y));
const kept = (game: DeepSpace) => game.bytes(0x2000, 64);

/** Loses the ship in play to a bomb. */
function loseShip(game: DeepSpace) {
  game.stepUntil(() => game.alive);
  game.poke("ShieldTime", 0);
  game.dropBolt({ x: game.ship.x, y: 40 });
  game.stepUntil(() => !game.alive, 20);
}

/** Plays a game that ends with this score, up to the words GAME OVER. */
function playTo(game: DeepSpace, score: number) {
  game.start();
  game.poke("Score", ...Buffer.from(String(score - 30).padStart(6, "0"), "hex").reverse());
  game.shootAt(game.aliens[0]!);
  game.poke("Lives", 1);
  loseShip(game);
  game.until(() => game.text(208) === "G A M E O V E R");
}

function sign(game: DeepSpace, initials: string) {
  game.until(() => game.text(40) === "FIRE TO ACCEPT", 300);
  for (const letter of initials) {
    const turns = letter.charCodeAt(0) - 65;
    const taps = turns < 13 ? Array(turns).fill("p1Right") : Array(26 - turns).fill("p1Left");
    for (const control of [...taps, "p1Fire"]) {
      game.run(6);
      game.tap(control);
    }
  }
  awaitTitle(game);
}

const awaitTitle = (game: DeepSpace, limit = 400) => game.until(() => game.text(16) === "PRESS FIRE TO START", limit);

test("the logo turns: it widens from edge on, with its nearer end taller, and narrows again", async () => {
  const game = await switchOnDeepSpace();
  awaitTitle(game);
  const looks = game.watch(222, () => {
    const heights = [...Array(224).keys()].map((x) => game.count(x, 192, 1, 32));
    const lit = heights.slice(heights.findIndex(Boolean), heights.findLastIndex(Boolean) + 1);
    const tallest = (part: number[]) => Math.max(0, ...part);
    return { width: lit.length, lean: tallest(lit.slice(-lit.length / 4)) - tallest(lit.slice(0, lit.length / 4)) };
  });
  const widths = [10, 30, 100, 190, 210].map((frame) => looks[frame]!.width);
  expect(widths[2]).toBeGreaterThan(170);
  expect(widths.map((width, index) => Math.sign(width - (widths[index - 1] ?? 0)))).toEqual([1, 1, 1, -1, -1]);
  expect([30, 100, 190].map((frame) => Math.sign(looks[frame]!.lean))).toEqual([-1, 0, 1]);
});

test("left alone it plays a silent demonstration, which sets no record, and returns to the title", async () => {
  const game = await switchOnDeepSpace();
  game.until(() => game.score > 0);
  awaitTitle(game, 2000);
  expect([game.heard("amplifier"), Math.max(...kept(game))]).toEqual([0, 0]);
});

test.each(["p1Fire", "start1"] as const)("one press of %s starts a game, with no coin", async (control) => {
  const game = await switchOnDeepSpace();
  game.run(100);
  game.tap(control);
  game.step();
  expect([game.text(248, 0, 120), game.text(248, 134, 160), game.heard("amplifier")]).toEqual([
    "000000 LEVEL 01",
    "03",
    1,
  ]);
});

test("two players take turns, each with a score and a formation", async () => {
  const game = (await switchOnDeepSpace()).start(1, "start2");
  const { length } = game.aliens;
  game.shootAt(game.aliens[0]!);
  const state = () => [game.text(248, 0, 50), game.aliens.length];
  for (const [player, expected] of [
    [2, ["000000", length]],
    [1, ["000030", length - 1]],
  ] as const) {
    loseShip(game);
    game.until(() => game.text(184) === `PLAYER ${player}`);
    game.step();
    expect(state()).toEqual(expected);
  }
});

test("a cocktail table turns the picture and reads the second controls for player 2", async () => {
  const game = await switchOnDeepSpace();
  game.arcade.setSwitch("Cabinet", "Cocktail");
  game.start(1, "start2");
  expect(game.arcade.flipped).toBe(false);
  game.dropBolt({ x: game.ship.x, y: 40 });
  game.until(() => game.arcade.flipped);
  game.step();
  const { x } = game.ship;
  game.hold("p1Left");
  game.arcade.press("p2Right");
  game.step(10);
  expect(game.ship.x).toBeGreaterThan(x);
});

test("the table keeps the five best scores in order, with initials", async () => {
  const game = await switchOnDeepSpace();
  const games = { BOB: 500, ZED: 12340, AMY: 900, TIE: 500, LOW: 130, NEW: 700 };
  for (const [initials, score] of Object.entries(games)) {
    playTo(game, score);
    sign(game, initials);
  }
  const expected = ["1 ZED 012340 01", "2 AMY 000900 01", "3 NEW 000700 01", "4 BOB 000500 01", "5 TIE 000500 01"];
  expect(table(game)).toEqual(expected);

  playTo(game, 500);
  awaitTitle(game);
  expect(table(game)).toEqual(expected);
});

test("a player who walks away still gets an entry, and only once it is complete", async () => {
  const game = await switchOnDeepSpace();
  playTo(game, 530);
  game.run(600);
  expect(Math.max(...kept(game).slice(3))).toBe(0);
  awaitTitle(game, 1200);
  expect(table(game)[0]).toBe("1 AAA 000530 01");
});

test("a table kept from an earlier visit shows on the title screen", async () => {
  const game = await switchOnDeepSpace();
  game.run(4);
  game.poke(0x2000, 0x50, 0x34, 0x12, 0x50, 0x34, 0x12, ...Buffer.from("KIM"), 37);
  awaitTitle(game);
  expect(table(game).slice(0, 2)).toEqual(["1 KIM 123450 37", "2 --- 000000 00"]);
});

test("the cheat gives power-ups and endless ships for one game, whose score is kept nowhere", async () => {
  const game = await switchOnDeepSpace();
  game.enterCheat();
  game.start(3).stop("March", "Fire", "Saucer", "Dive");
  game.step(3000);
  expect(game.bytes("PowerUpTimes", 3).map((time) => time > 60)).toEqual([true, true, true]);
  for (let ship = 0; ship < 5; ship++) loseShip(game);
  game.stepUntil(() => game.alive);
  game.shootAt(game.aliens[0]!);
  expect([game.byte("Lives"), game.score > 0]).toEqual([3, true]);

  game.run(5);
  game.tap("start1");
  awaitTitle(game);
  expect(Math.max(...kept(game))).toBe(0);
  expect(game.start().bytes("PowerUpTimes", 4)).toEqual([0, 0, 0, 0]);
});
