import { expect, test } from "vitest";
import { type DeepSpace, POWER_UPS, startAt, stillAt } from "./game.ts";

/** Leaves a capsule above the ship, and shoots it. */
function collect(game: DeepSpace, gift: Parameters<DeepSpace["leaveCapsule"]>[0]) {
  game.leaveCapsule(gift, { x: game.ship.x, y: 90 });
  game.fire();
  game.stepUntil(() => game.actors("capsule").length === 0, 20);
  game.step(20);
  return game;
}

/** The most shots in flight at once, from the left edge where there is nothing to hit. */
function mostShots(game: DeepSpace) {
  game.flyTo(20);
  game.hold("p1Fire");
  return Math.max(...game.watch(100, () => game.shots.length));
}

test("a capsule that nobody shoots vanishes after about seven seconds, and gives nothing", async () => {
  const game = await stillAt();
  game.leaveCapsule("rapid", { x: 20, y: 204 });
  expect(game.stepUntil(() => game.actors().length === 0) / 60).toBeCloseTo(7, 0);
  expect(mostShots(game)).toBe(1);
});

test("the shield absorbs bombs", async () => {
  const game = collect(await stillAt(), "shield");
  game.dropBolt({ x: game.ship.x, y: 60 });
  game.stepUntil(() => game.bombs[0]!.y < 36);
  game.step(4);
  expect([game.bombs, game.alive, game.heard("bonusShip")]).toEqual([[], true, 1]);
});

test("rapid fire keeps several shots in flight, the double shot fires pairs, and they combine", async () => {
  expect(mostShots(collect(await stillAt(), "rapid"))).toBe(4);
  expect(mostShots(collect(await stillAt(), "double"))).toBe(2);
  expect(mostShots(collect(collect(await stillAt(), "double"), "rapid"))).toBe(8);
});

test("the freeze stops the formation and its fire for a while", async () => {
  const game = collect(await startAt(), "freeze");
  const [{ aliens }, bombs] = [game, game.bombs.length];
  expect(Math.max(...game.watch(300, () => game.bombs.length))).toBeLessThanOrEqual(bombs);
  expect(game.aliens).toEqual(aliens);
  game.step(100);
  expect(game.aliens).not.toEqual(aliens);
});

test("an extra ship is added to the status line", async () => {
  expect(collect(await stillAt(), "extra_ship").text(248, 134, 160)).toBe("04");
});

test.each([
  ["shield", 13],
  ["rapid", 24],
  ["double", 24],
  ["freeze", 6],
] as const)(
  "%s shows in the status line with a gauge, can be renewed, and runs out in %i seconds",
  async (gift, seconds) => {
    const game = collect(await stillAt(), gift);
    const place = POWER_UPS.indexOf(gift);
    const x = 163 + 15 * place;
    const gauge = () => game.count(x, 246, 11, 1);
    const full = gauge();
    expect(game.shows(game.bytes("Capsules.art", 11, 11 * place), x, 248)).toBe(true);
    game.step(260);
    expect(gauge()).toBe(full - 2);
    collect(game, gift);
    expect(gauge()).toBe(full);

    const frames = game.stepUntil(() => game.count(160, 240, 64, 16) === 0);
    expect((frames + 20) / 59.54).toBeCloseTo(seconds, 0);
    expect(mostShots(game)).toBe(1);
  },
);

test("power-ups go with the ship that had them", async () => {
  const game = collect(await stillAt(), "rapid");
  game.dropBolt({ x: game.ship.x, y: 60 });
  game.stepUntil(() => !game.alive);
  game.stepUntil(() => game.alive);
  expect([game.count(160, 240, 64, 16), mostShots(game)]).toEqual([0, 1]);
});
