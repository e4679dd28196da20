import { expect, test } from "vitest";
import { stillAt } from "./game.ts";

test("the ship flies both ways, turns at once and stops at the edges", async () => {
  const game = await stillAt();
  const start = game.ship.x;
  game.hold("p1Right");
  game.step(11);
  expect(game.ship.x).toBe(start + 20);
  game.hold("p1Left");
  game.step(2);
  expect(game.ship.x).toBe(start + 20);

  game.step(120);
  expect(Math.min(...game.pixels(game.ship).map(({ x }) => x))).toBe(8);
  game.hold("p1Right");
  game.step(120);
  expect(Math.max(...game.pixels(game.ship).map(({ x }) => x))).toBe(214);
});

test("there are no bunkers", async () => {
  const game = await stillAt();
  expect(game.count(0, 32, 224, 80)).toBe(0);
});

test("one shot is in flight at a time, and one that misses ends at the top", async () => {
  const game = await stillAt();
  game.flyTo(20);
  game.hold("p1Fire");
  const flights = game.watch(100, () => game.shots);
  expect(Math.max(...flights.map(({ length }) => length))).toBe(1);
  expect(Math.max(...flights.flat().map(({ y }) => y))).toBe(224);
  expect(game.heard("shot")).toBe(4);
  expect(game.score).toBe(0);
});

test("a shot ends at the first alien, which explodes in several pictures and leaves its points floating", async () => {
  const game = await stillAt();
  const [lowest, ...above] = game.aliens.filter(({ column }) => column === 5).reverse();
  game.flyTo(lowest!.x);
  game.fire();
  game.stepUntil(() => game.score);
  expect(game.aliens.filter(({ column }) => column === 5).reverse()).toEqual(above);
  expect(game.shots).toEqual([]);

  const pictures = new Set<number>();
  game.stepUntil(() => !game.actors("burst").map(({ picture }) => pictures.add(picture)).length);
  expect(pictures.size).toBe(4);
  expect(game.heard("invaderHit")).toBe(1);

  const [points] = game.actors("points");
  expect([points!.x, points!.y]).toEqual([lowest!.x, lowest!.y]);
  const ten = [0b01001, 0b11111, 0b00001, 0, 0b11111, 0b10001, 0b11111];
  expect(game.shows(ten, points!.x - 3, points!.y)).toBe(true);
  game.step(15);
  expect(game.shows(ten, points!.x - 3, points!.y + 2)).toBe(true);
  game.step(30);
  expect(game.count(lowest!.x - 8, lowest!.y - 8, 16, 24)).toBe(0);
});

test("the rows are worth 30, 20, 20, 10 and 10, and the score stands at the upper left", async () => {
  const game = await stillAt();
  const gains = game.aliens
    .filter(({ column }) => column === 5)
    .map((alien) => {
      const before = game.score;
      game.shootAt(alien);
      game.step(60);
      return game.score - before;
    });
  expect(gains).toEqual([30, 20, 20, 10, 10]);
  expect(game.text(248, 0, 50)).toBe("000090");
});

test("a shot hits an alien only where it has pixels", async () => {
  const game = await stillAt();
  const alien = game.aliens.find(({ row }) => row === 0)!;
  const solid = new Set(game.pixels(alien).map(({ x }) => x));
  expect(solid.size).toBe(9);
  const before = game.arcade.snapshot();
  for (let x = alien.x - 7; x <= alien.x + 7; x++) {
    game.arcade.restore(before);
    // Something else is lit there, so that the screen alone does not give the answer.
    if (!solid.has(x)) game.poke(game.at("VIDEO_RAM") + 32 * x + alien.y / 8, 0x18);
    game.shootAt({ x, y: alien.y });
    expect(game.score, `${x - alien.x} from its middle`).toBe(solid.has(x) ? 30 : 0);
  }
});

test("a bomb hits the ship only where their pixels meet", async () => {
  const game = await stillAt();
  const hull = new Set(game.pixels(game.ship).map(({ x, y }) => `${x},${y}`));
  const boltAt = (x: number, y: number) => {
    const sprite = game.bytes("BombArt", 6, 8 * (y & 7));
    const lit = (column: number, bit: number) => (sprite[2 * column + (bit >> 3)]! >> (bit & 7)) & 1;
    return [0, 1, 2].flatMap((column) =>
      [...Array(16).keys()].filter((bit) => lit(column, bit)).map((bit) => `${x - 1 + column},${(y & ~7) + bit}`),
    );
  };
  const before = game.arcade.snapshot();
  const outcomes = new Set<boolean>();
  for (let x = game.ship.x - 10, last = x + 20; x <= last; x++) {
    for (let y = 10; y < 34; y++) {
      game.arcade.restore(before);
      game.dropBolt({ x, y: y + 4 });
      game.run(2);
      const touches = boltAt(x, y).some((pixel) => hull.has(pixel));
      expect(game.alive, `at ${x}, ${y}`).toBe(!touches);
      outcomes.add(touches);
    }
  }
  expect(outcomes.size).toBe(2);
});

test("a ship that is hit explodes, and the next takes on the survivors from the top", async () => {
  const game = await stillAt();
  game.shootAt(game.aliens[0]!);
  const survivors = game.aliens.length;
  expect(game.text(248, 134, 160)).toBe("03");
  game.dropBolt({ x: game.ship.x, y: 60 });
  game.stepUntil(() => game.actors("blast").length);
  game.stepUntil(() => game.alive);
  expect(game.heard("playerDies")).toBe(1);
  expect(game.text(248, 134, 160)).toBe("02");
  expect([game.level, game.aliens.length]).toEqual([1, survivors]);
});
