import { expect, test } from "vitest";
import { type DeepSpace, stillAt } from "./game.ts";

const saucerOf = (game: DeepSpace) => game.actors("distant_saucer", "near_saucer")[0];

/** A level with one alien left, out of the way, and a saucer on its way in. */
async function withSaucer() {
  const game = await stillAt();
  game.shootDown(({ column, row }) => column !== 5 || row !== 4);
  game.step(100);
  game.eachFrame = () => game.poke("ShieldTime", 90);
  game.trigger("Saucer");
  return game;
}

test("a saucer grows as it comes, drops five bombs at the middle of its turn, and recedes", async () => {
  const game = await withSaucer();
  const [widths, nearFrames]: number[][] = [[], []];
  let drop = { frame: 0, bombs: 0 };
  game.stepUntil(() => {
    const saucer = saucerOf(game);
    if (saucer?.kind === "near_saucer") nearFrames!.push(game.frame);
    if (!drop.frame && game.bombs.length) drop = { frame: game.frame, bombs: game.bombs.length };
    const picture = saucer?.picture || game.word("Records", 3);
    if (picture && game.byte(picture) !== widths!.at(-1)) widths!.push(game.byte(picture));
    return !saucer;
  });
  expect(widths).toEqual([3, 5, 8, 11, 15, 21, 27, 21, 15, 11, 8, 5, 3]);
  expect(drop.bombs).toBe(5);
  expect(Math.abs(drop.frame - (nearFrames![0]! + nearFrames!.at(-1)!) / 2)).toBeLessThan(3);
  expect(game.heard("saucer")).toBe(1);
  expect(game.count(0, 128, 224, 110)).toBe(0);
});

test("a saucer can be hit only while it is near, and then it is in the red band", async () => {
  const game = await withSaucer();
  const { score } = game;
  const hits: boolean[] = [];
  for (game.step(6); saucerOf(game); game.step(12)) {
    const { x, y, kind } = saucerOf(game)!;
    const before = game.arcade.snapshot();
    game.shootAt({ x, y: y + 1 });
    hits.push(game.score > score);
    expect(hits.at(-1)).toBe(kind === "near_saucer");
    if (hits.at(-1)) expect(y).toBeGreaterThanOrEqual(194);
    game.arcade.restore(before);
  }
  expect(hits.map(Number).join("")).toMatch(/^0{8,}1{8,}0{8,}$/);
});

test("a distant saucer passes behind the formation, whose pixels it leaves as they are", async () => {
  const game = await stillAt(14);
  const { aliens } = game;
  const look = () =>
    aliens.map(({ x, y }) => [...Array(9).keys()].map((dx) => game.column(x - 4 + dx, y)).join()).join();
  const [untouched, lit] = [look(), game.count(0, 104, 224, 90)];
  game.trigger("Saucer");
  const seen = { behind: 0, between: 0 };
  for (; saucerOf(game)!.kind === "distant_saucer"; game.step()) {
    const saucer = saucerOf(game)!;
    expect(look()).toBe(untouched);
    if (aliens.some(({ x, y }) => Math.abs(x - saucer.x) < 5 && Math.abs(y - saucer.y) < 3)) seen.behind++;
    if (game.count(0, 104, 224, 90) > lit) seen.between++;
  }
  expect(Math.min(seen.behind, seen.between)).toBeGreaterThan(5);
});

test("saucers come from either side, are worth 50 to 300, explode and leave a power-up", async () => {
  const game = await withSaucer();
  const [worths, ways, gifts] = [new Set<number>(), new Set(), new Set()];
  for (let round = 0; round < 36; round++) {
    game.stepUntil(() => game.actors("near_saucer").length);
    const [{ x }, { score }] = [saucerOf(game)!, game];
    game.step(6);
    ways.add(Math.sign(saucerOf(game)!.x - x));
    game.shootAt(saucerOf(game)!);
    worths.add(game.score - score);
    expect(game.actors("blast")).toHaveLength(1);
    game.stepUntil(() => game.actors("capsule").length, 80);
    gifts.add(game.actors("capsule")[0]!.gift);
    game.stepUntil(() => game.actors().length === 0);
    game.step(round);
    game.trigger("Saucer");
  }
  expect([...worths].sort((a, b) => a - b)).toEqual([50, 100, 150, 200, 250, 300]);
  expect([ways.size, gifts.size, game.heard("saucerHit")]).toEqual([2, 5, 36]);
});
