import { expect, test } from "vitest";
import { type DeepSpace, startAt, stillAt } from "./game.ts";

/** Runs a level with a ship that neither fires nor dies, and counts what it throws. */
function measure(game: DeepSpace, frames: number) {
  const counts = { steps: 0, bombs: 0, saucers: 0 };
  game.stop("Dive");
  game.eachFrame = () => game.poke("ShieldTime", 90);
  for (let frame = 0, before = game.aliens, saucers = 0; frame < frames; frame++) {
    game.step();
    const { aliens } = game;
    const out = game.actors("distant_saucer", "near_saucer").length;
    counts.steps += aliens.filter(({ x, y }, index) => x !== before[index]!.x || y !== before[index]!.y).length;
    counts.bombs += game.bombs.filter(({ y, shown }) => !shown && y < 190 && aliens.some((a) => a.y - 4 === y)).length;
    counts.saucers += Math.max(out - saucers, 0);
    [before, saucers] = [aliens, out];
  }
  return counts;
}

/** Hits the boss until it dies, and gives the hits that it took. */
function beatBoss(game: DeepSpace) {
  game.stepUntil(() => game.byte("BossFlashes") === 0);
  for (; game.byte("BossHealth"); game.step(3)) game.shootAt({ x: game.boss.x, y: 200 });
  // Each hit scores 10, and the last 1,000.
  return (game.score - 1000) / 10 + 1;
}

test("clearing a level announces the next, which the status line then shows", async () => {
  const game = await stillAt();
  expect(game.text(248, 50, 120)).toBe("LEVEL 01");
  game.shootDown();
  game.until(() => game.text(136) === "LEVEL 02", 200);
  game.step();
  expect([game.level, game.text(248, 50, 120)]).toEqual([2, "LEVEL 02"]);
});

test("each of 99 levels has higher rates than the last, a boss every fifth, and twelve formations between", async () => {
  const game = await stillAt();
  const shapes = new Set<string>();
  let [before, shape] = [[0, 0, 0, 0, 0], ""];
  for (let level = 2; level <= 100; level++) {
    game.poke("Level", level - 1);
    game.poke("BossHealth", 0);
    game.poke("BossFlashes", 0);
    game.poke("AliensLeft", 0);
    game.step();
    if (level === 100) break;
    const rates = ["March", "Fire", "Saucer", "Dive", "Attack"].map((timer) => game.word(`${timer}Timer`));
    expect(rates.filter((rate, index) => rate <= before[index]!)).toEqual([]);
    expect([game.level, game.byte("BossHealth") > 0]).toEqual([level, level % 5 === 0]);
    before = rates;
    if (level % 5 === 0) continue;
    expect(game.bytes("Alive", 11).join()).not.toBe(shape);
    shape = game.bytes("Alive", 11).join();
    shapes.add(shape);
  }
  expect([shapes.size, game.level]).toEqual([12, 99]);
});

test("later levels have faster aliens, more fire and more saucers", async () => {
  const [first, middle, late] = await Promise.all(
    [1, 16, 46].map(async (level) => measure(await startAt(level), 1300)),
  );
  for (const key of ["steps", "bombs", "saucers"] as const) {
    expect(middle![key], key).toBeGreaterThan(first![key]);
    expect(late![key], key).toBeGreaterThan(middle![key]);
  }
});

test("each boss takes more hits than the last, and three take turns", async () => {
  const bosses = [];
  for (const level of [5, 10, 15, 20]) {
    const game = await stillAt(level);
    bosses.push({ picture: game.boss.picture, hits: beatBoss(game) });
  }
  expect(bosses.map(({ hits }) => hits)).toEqual([36, 46, 56, 66]);
  expect(bosses.map(({ picture }) => bosses.findIndex((boss) => boss.picture === picture))).toEqual([0, 1, 2, 0]);
});

test("a boss is announced, sweeps the top, attacks, and shows its health as a bar", async () => {
  const game = await stillAt(4);
  game.shootDown();
  game.until(() => game.text(208) === "WARNING!", 200);
  game.step(70);
  expect(game.count(0, 234, 224, 1)).toBe(36);
  game.shootAt({ x: game.boss.x, y: 200 });
  game.step(2);
  expect([game.count(0, 234, 224, 1), game.byte("BossHealth")]).toEqual([35, 35]);

  game.eachFrame = () => game.poke("ShieldTime", 90);
  const seen = game.watch(700, () => ({ x: game.boss.x, bombs: game.bombs }));
  expect([Math.min(...seen.map(({ x }) => x)), Math.max(...seen.map(({ x }) => x))]).toEqual([30, 192]);
  expect(new Set(seen.flatMap(({ bombs }) => bombs.map(({ look }) => look))).size).toBe(2);
});

test("a shot passes between the Kraken's arms, and stops at its pixels", async () => {
  const game = await stillAt(15);
  game.stepUntil(() => game.byte("BossFlashes") === 0);
  const before = game.arcade.snapshot();
  const { boss } = game;
  const solid = new Set(game.pixels(boss).flatMap(({ x, y }) => (y < 200 ? x : [])));
  expect(solid.size).toBeLessThan(30);
  for (let x = boss.x - 24; x <= boss.x + 24; x++) {
    game.arcade.restore(before);
    game.shootAt({ x, y: 192 });
    expect(game.score, `${x - boss.x} from its middle`).toBe(solid.has(x) ? 10 : 0);
  }
});

test("a boss is worth 1,000, leaves an extra ship, and ends its level", async () => {
  const game = await stillAt(5);
  beatBoss(game);
  expect(game.score).toBe(35 * 10 + 1000);
  game.stepUntil(() => game.actors("capsule").some(({ gift }) => gift === game.at("EXTRA_SHIP")), 200);
  game.stepUntil(() => game.level === 6);
});
