import { expect, test } from "vitest";
import { startAt, stillAt } from "./game.ts";

test("the full formation is 11 by 5, in three kinds whose two poses alternate", async () => {
  const game = (await startAt(14)).stop("Fire", "Saucer", "Dive");
  expect(game.aliens).toHaveLength(55);
  const looks = [0, 1, 2, 3, 4].map(() => [] as string[]);
  for (let frame = 0, last = Array(5); frame < 230; frame++, game.step()) {
    for (const { row, x, y } of game.aliens.filter(({ column }) => column === 10)) {
      if (last[row] !== x) looks[row]!.push([...Array(11).keys()].map((dx) => game.column(x - 5 + dx, y)).join());
      last[row] = x;
    }
  }
  for (const row of looks)
    expect([row[0] === row[1], row[0] === row[2], row[1] === row[3]]).toEqual([false, true, true]);
  expect(looks.map((row) => looks.findIndex((other) => other.includes(row[0]!)))).toEqual([0, 1, 1, 3, 3]);
});

test("the formation drops and turns when its outermost survivor reaches the edge, to a bass line of four notes", async () => {
  const game = (await startAt()).stop("Fire", "Saucer");
  game.shootDown(({ column }) => column > 5);
  const rightmost = () => game.aliens.findLast(({ row }) => row === 0)!;
  game.stepUntil(() => rightmost().y === 168);
  const { x } = rightmost();
  expect(x + 5).toBeGreaterThanOrEqual(210);
  expect(x + 5).toBeLessThan(216);
  game.stepUntil(() => rightmost().x !== x);
  expect(rightmost().x).toBe(x - 4);

  const notes = game.sounds.filter(({ line }) => line.startsWith("fleet")).map(({ line }) => line);
  expect(notes.slice(0, 6)).toEqual(["fleet1", "fleet2", "fleet3", "fleet4", "fleet1", "fleet2"]);
});

test("only the lowest alien of a column fires, at random, and there are two kinds of bomb", async () => {
  const game = await stillAt(14);
  game.shootDown(({ column, row }) => row > column % 5);
  game.step(60);
  const [columns, looks] = [new Set(), new Set()];
  for (let round = 0; round < 60; round++) {
    game.poke("ShieldTime", 90);
    game.trigger("Fire");
    const bomb = game.bombs.find(({ shown }) => !shown)!;
    const firer = game.aliens.findLast(({ x }) => x === bomb.x)!;
    expect(bomb.y).toBe(firer.y - 4);
    columns.add(firer.column);
    looks.add(bomb.look);
    game.step(20);
  }
  expect([columns.size, looks.size]).toEqual([11, 2]);
});

test.each([76, 112, 148])("an orb is aimed at a ship at x = %i", async (x) => {
  const game = await stillAt(2);
  game.flyTo(x);
  game.poke("ShieldTime", 170);
  const orb = () => game.bombs.find(({ look }) => look === "orb");
  for (; !orb(); game.step(12)) game.trigger("Fire");
  game.stepUntil(() => orb()!.y < 38);
  const { x: now, y, drift } = orb()!;
  expect(Math.abs(now + (drift * (y - 16)) / 3 - x)).toBeLessThan(12);
});

test("from level 3 aliens dive, and one that touches the ship destroys it, shield or no shield", async () => {
  const early = await stillAt(2);
  early.trigger("Dive");
  expect(early.actors("diver")).toEqual([]);

  const game = await stillAt(3);
  const { length } = game.aliens;
  game.trigger("Dive");
  expect([game.actors("diver").length, game.aliens.length]).toEqual([1, length - 1]);
  game.eachFrame = () => game.poke("ShieldTime", 90);
  game.stepUntil(() => !game.alive);
  const [wreck] = game.actors("burst");
  expect(Math.abs(wreck!.x - game.ship.x)).toBeLessThan(14);
  expect(game.score).toBe(0);
});

test("a diver is worth 50, and one that misses comes round again", async () => {
  const game = await stillAt(3);
  game.trigger("Dive");
  const diver = () => game.actors("diver")[0]!;
  game.stepUntil(() => diver().y < 72);
  game.hold(diver().x + 12 * diver().drift < game.ship.x ? "p1Right" : "p1Left");
  game.stepUntil(() => diver().y > 200);
  game.stepUntil(() => diver().y === 200);
  game.shootAt(diver());
  expect([game.alive, game.score]).toEqual([true, 50]);
});

test("a formation that marches into the ship destroys it", async () => {
  const game = (await startAt()).stop("Fire", "Saucer");
  game.shootDown(({ column, row }) => column !== 5 || row !== 4);
  game.stepUntil(() => game.aliens[0]!.y < 32);
  expect(game.alive).toBe(true);
  game.stepUntil(() => !game.alive);
  expect(game.aliens[0]!.y).toBe(24);
  expect(Math.abs(game.aliens[0]!.x - game.ship.x)).toBeLessThan(12);
});

test("an alien crosses from one pass's side of the screen to the other without blinking", async () => {
  const game = (await startAt()).stop("Fire", "Saucer");
  game.shootDown(({ column, row }) => column !== 5 || row !== 4);
  game.step(100);
  const poses = [4, 5].map((look) => game.pixels({ x: 0, y: 0, picture: game.at("Aliens") + 5 * look }).length);
  expect(new Set(game.watch(400, () => game.count(0, 40, 224, 100)))).toEqual(new Set(poses));
});
