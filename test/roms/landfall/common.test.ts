import { describe, expect, test } from "vitest";
import { bot, EXPERT } from "./bot.ts";
import { BUNKER_XS, BUNKER_Y, CANNON_Y, EDITIONS, type Invasion, open, quietGame, SAUCER_Y } from "./invasion.ts";
import { strays } from "./strays.ts";

const distinct = <T>(values: T[]) => [...new Set(values)];
const changes = <T>(values: T[]) => values.filter((value, index) => value !== values[index - 1]);
const shape = (game: Invasion, x: number, y: number) => `${[0, 3, 6, 9].map((dx) => game.column(x + dx, y))}`;

describe.for(EDITIONS)("%s", (id) => {
  describe("the cannon", () => {
    test("moves left and right, and stops at the edges", async () => {
      const game = await quietGame(id);
      const start = game.cannon()!;
      game.hold("p1Right");
      expect(game.watch(3, () => game.cannon())).toEqual([start + 1, start + 2, start + 3]);
      game.run(230);
      expect(game.cannon()! + 13).toBe(216);
      game.hold("p1Left");
      game.run(230);
      expect(game.cannon()).toBe(8);
    });

    test("turns at once, even if the other direction is still held", async () => {
      const game = await quietGame(id);
      game.moveTo(106);
      game.hold("p1Left");
      expect(game.watch(2, () => game.cannon())).toEqual([99, 98]);
      game.hold("p1Left", "p1Right");
      expect(game.watch(2, () => game.cannon())).toEqual([99, 100]);
    });

    test("has one shot in flight, which bursts at the top", async () => {
      const game = (await quietGame(id)).keepOnly(({ column }) => column < 9 && column > 4);
      game.moveTo(14);
      game.hold("p1Fire");
      const heights = game.watch(46, () => game.shots(14));
      expect(heights.slice(1).every((shots) => shots.length === 1)).toBe(true);
      expect(heights.at(-1)).toEqual([212]);
      expect(game.heard("shot")).toBe(1);
      game.run(3);
      expect(game.count(12, 216, 5, 8)).toBeGreaterThan(4);
      expect(game.heard("shot")).toBe(2);
    });

    test("explodes when a bomb hits it, but not when one falls beside it", async () => {
      const game = await quietGame(id);
      game.moveTo(110);
      game.dropBomb(118, 40);
      game.run(40);
      expect([game.cannon(), game.heard("playerDies")]).toEqual([104, 0]);
      game.dropBomb(117, 40);
      const pictures = game.watch(70, () => shape(game, 104, CANNON_Y));
      expect(distinct(pictures).length).toBeGreaterThan(6);
      expect([game.count(0, CANNON_Y, 224, 8), game.heard("playerDies")]).toEqual([0, 1]);
    });
  });

  describe("the formation", () => {
    test("is 11 by 5: one row small, two medium and two large", async () => {
      const game = await open(id);
      game.run(5);
      game.tap("start1");
      game.until(() => game.cannon());
      const aliens = game.aliens();
      const rows = distinct(aliens.map(({ y }) => y)).map((y) => aliens.filter((alien) => alien.y === y));
      const width = ({ x, y }: { x: number; y: number }) =>
        Array.from({ length: 12 }, (_, dx) => game.column(x + dx, y)).filter(Boolean).length;
      expect(rows.map((row) => row.length)).toEqual([11, 11, 11, 11, 11]);
      expect(rows.map((row) => distinct(row.map(width)))).toEqual([[8], [10], [10], [12], [12]]);
    });

    test.for([0, 1, 4])("row %i changes pose at each step", async (row) => {
      const game = (await quietGame(id)).keepOnly((alien) => alien.row === row && alien.column === 0);
      const steps = changes(game.watch(200, () => JSON.stringify(game.aliens()))).slice(0, 4);
      const [first, ...rest] = steps.map((step) => JSON.parse(step)[0]);
      expect(rest.map(({ x, pose }) => [x - first.x, pose === first.pose])).toEqual([
        [2, false],
        [4, true],
        [6, false],
      ]);
    });

    test("drops a row and reverses when its outermost surviving column reaches the edge", async () => {
      const game = (await quietGame(id)).keepOnly(({ column, row }) => column === 5 && row === 0);
      const path: { x: number; y: number }[] = [];
      game.until(() => {
        const [alien] = game.state.aliens;
        if (game.count(alien!.x, alien!.y, 12, 8) > 20) path.push(alien!);
        return path.at(-1)?.y === 168;
      }, 8000);
      const drops = path.flatMap((place, index) => (index && place.y !== path[index - 1]!.y ? [index] : []));
      expect(drops.map((index) => path[index])).toMatchObject([
        { x: 216 - 12, y: 176 },
        { x: 8, y: 168 },
      ]);
    });

    test("keeps time with a bass line of four notes", async () => {
      const game = await quietGame(id);
      game.run(60);
      game.sounds.length = 0;
      const places = game.watch(450, () => game.state.aliens.find(({ row }) => row === 4)!.x);
      const notes = game.sounds.filter(({ line }) => line.startsWith("fleet"));
      const first = Number(notes[0]!.line.at(-1)) - 1;
      expect(notes.length).toBeGreaterThan(7);
      expect(notes.map(({ line }) => line)).toEqual(notes.map((_, index) => `fleet${((first + index) % 4) + 1}`));
      for (const { frame } of notes) {
        const index = places.length - 1 - (game.frame - frame);
        if (index > 0 && index < places.length - 3) expect(places[index + 2]).not.toBe(places[index - 1]);
      }
    });

    test("loses the first alien that a shot meets, with an animation and a sound", async () => {
      const game = await quietGame(id);
      game.moveTo(112);
      game.until(() => game.aliens().some(({ x, y }) => y === 120 && x === 104));
      game.run(4);
      game.shoot();
      const pictures = game.watch(14, () => shape(game, 105, 120));
      expect(distinct(pictures).length).toBeGreaterThan(2);
      game.until(() => game.count(104, 120, 12, 8) === 0, 20);
      expect(game.aliens().filter(({ y }) => y === 120)).toHaveLength(10);
      expect(game.aliens()).toHaveLength(54);
      expect([game.heard("invaderHit"), game.text(240, 0, 96)]).toEqual([1, "SCORE 000010"]);
    });

    test("drops two kinds of bomb, at random, from the lowest alien of a column", async () => {
      const game = (await open(id)).stall("SaucerTimer").start();
      game.keepOnly(({ column, row }) => row <= column % 5);
      const bombs = [];
      while (bombs.length < 12) {
        game.poke("BombTimer", 0);
        game.until(() => game.state.bombs.length);
        const lowest = game.state.aliens.filter(({ column, row }) => row === column % 5);
        game.stall("BombTimer", "SaucerTimer").until(() => game.bombs().length, 4);
        const bomb = game.bombs()[0]!;
        const column = lowest.findIndex(({ x, y }) => x + 5 === bomb.x && y - 8 === bomb.y);
        bombs.push({ column, look: bomb.look });
        game.until(() => !game.state.bombs.length);
        game.stall("SaucerTimer").until(() => game.fighting);
      }
      expect(bombs.map(({ column }) => column)).not.toContain(-1);
      expect(distinct(bombs.map(({ column }) => column)).length).toBeGreaterThan(4);
      expect(distinct(bombs.map(({ look }) => look))).toHaveLength(2);
    });
  });

  describe("the bunkers", () => {
    test("are four, stop shots from both sides, and wear away", async () => {
      const game = await quietGame(id);
      const whole = game.bunker(0);
      expect(game.count(0, BUNKER_Y, 224, 16)).toBe(4 * whole);
      for (const [index, x] of BUNKER_XS.entries()) {
        game.moveTo(x + 3);
        game.shoot();
        game.run(30);
        const shot = game.bunker(index);
        game.dropBomb(x + 8, 80, "BLOB");
        game.run(80);
        expect(shot).toBeLessThan(whole);
        expect(game.bunker(index)).toBeLessThan(shot);
      }
      expect([game.score(), game.heard("playerDies")]).toEqual([0, 0]);
    });

    test("lose whatever an alien touches, and no more", async () => {
      const game = (await quietGame(id)).keepOnly(({ row }) => row === 4);
      const upperHalf = () => Array.from({ length: 224 }, (_, x) => game.column(x, BUNKER_Y + 8));
      const [before, lowerHalf] = [upperHalf(), game.count(0, BUNKER_Y, 224, 8)];
      game.until(() => game.state.aliens.every(({ y }) => y === BUNKER_Y + 8), 8000);
      const aliens = game.aliens();
      const touched = (x: number) => aliens.some((alien) => x >= alien.x && x < alien.x + 12);
      expect([aliens.length, strays(game), game.count(0, BUNKER_Y, 224, 8)]).toEqual([11, 0, lowerHalf]);
      game.keepOnly(() => false);
      expect(upperHalf()).toEqual(before.map((column, x) => (touched(x) ? 0 : column)));
      expect(strays(game)).toBe(0);
    });
  });

  describe("the saucer", () => {
    test("crosses the red band now and then, from either side, with its sound", async () => {
      const game = (await open(id)).stall("BombTimer").start();
      const sides = Array.from({ length: 8 }, () => {
        const wait = game.until(() => game.byte("SaucerHeading"));
        game.until(() => game.saucer() !== undefined);
        const side = game.saucer()! < 112 ? "left" : "right";
        expect(wait).toBeGreaterThan(600);
        expect(game.arcade.sounding).toContain("saucer");
        game.until(() => game.count(0, SAUCER_Y, 224, 8) === 0);
        game.run(12);
        expect(game.arcade.sounding).not.toContain("saucer");
        game.arcade.reset();
        game.run(7 * game.sounds.length);
        game.start();
        return side;
      });
      expect(distinct(sides).sort()).toEqual(["left", "right"]);
    });

    test("is worth 50 to 300 at random, and says so where it exploded", async () => {
      const game = (await quietGame(id)).keepOnly(({ column }) => column > 1);
      game.moveTo(14);
      const start = game.arcade.snapshot();
      const values = Array.from({ length: 30 }, (_, wait) => {
        game.arcade.restore(start);
        game.run(wait);
        game.hold("p1Fire");
        game.until(() => game.byte("ShotY") === 200);
        game.hold();
        game.poke("SaucerHeading", 1, 22);
        expect(distinct(game.watch(30, () => shape(game, 8, SAUCER_Y))).length).toBeGreaterThan(3);
        game.run(20);
        expect(game.text(SAUCER_Y)).toBe(`${game.score()}`);
        return game.score();
      });
      expect(distinct(values).sort((a, b) => a - b)).toEqual([50, 100, 150, 200, 250, 300]);
      expect(game.heard("saucerHit")).toBe(30);
    });
  });

  describe("the cabinet", () => {
    test("shows its title, then plays by itself in silence, setting no record", async () => {
      const game = await open(id);
      game.run(150);
      expect(game.text(56)).toContain("PRESS FIRE");
      game.until(() => game.byte("Score"));
      game.run(10);
      expect(game.score()).toBeGreaterThan(0);
      game.until(() => game.frame % 50 === 0 && game.text(56).includes("PRESS FIRE"));
      expect([game.heard("amplifier"), game.text(240, 112)]).toEqual([0, "BEST 000000"]);
    });

    test.for([
      ["p1Fire", 100],
      ["start1", 100],
      ["p1Fire", 900],
    ] as const)("starts with one press of %s at frame %i, and no coin", async ([button, frame]) => {
      const game = await open(id);
      game.run(frame);
      game.tap(button);
      game.run(120);
      expect([game.aliens().length, game.score(), game.heard("amplifier")]).toEqual([55, 0, 1]);
    });

    test("lets two players take turns, each with their own field and score", async () => {
      const game = (await open(id)).stall("BombTimer", "SaucerTimer").start("start2");
      const loseCannon = () => {
        game.dropBomb(game.cannon()! + 6, 34);
        game.until(() => !game.fighting);
        game.until(() => game.fighting);
        game.until(() => game.aliens().length === game.state.aliens.length);
      };
      const look = () => [game.text(224), game.score(), game.aliens().length, game.bunker(1)];
      const whole = game.bunker(1);
      for (const x of [78, 112, 112]) {
        game.moveTo(x);
        game.shoot();
      }
      game.run(40);
      const [, score, aliens, bunker] = look();
      expect(score).toBeGreaterThan(0);
      expect(bunker).toBeLessThan(whole);
      loseCannon();
      expect(look()).toEqual([`PLAYER 2 P1 0000${score}`, 0, 55, whole]);
      loseCannon();
      expect(look()).toEqual(["PLAYER 1 P2 000000", score, aliens, bunker]);
    });

    test("turns the picture and reads the second controls for player 2 of a cocktail table", async () => {
      const game = (await open(id)).stall("BombTimer", "SaucerTimer");
      game.arcade.setSwitch("Cabinet", "Cocktail");
      game.start("start2");
      const start = game.cannon()!;
      expect(game.arcade.flipped).toBe(false);
      game.dropBomb(start + 6, 34);
      game.until(() => game.arcade.flipped && game.fighting);
      game.hold("p1Left");
      game.arcade.press("p2Right");
      game.run(5);
      expect(game.cannon()).toBe(start + 5);
    });

    test("shows a best score that is put at 2000H after power-on, and keeps a better one there", async () => {
      const game = await open(id);
      game.run(2);
      game.poke(0x2000, 0x90, 0x00, 0x00);
      game.run(100);
      expect(game.text(240, 112)).toBe("BEST 000090");
      game.eachFrame = bot(game, EXPERT);
      game.until(() => game.byte("Score", 1) === 1);
      game.eachFrame = () => game.hold();
      game.run(60);
      expect(game.text(240, 112)).toBe(game.text(240, 0, 112).replace("SCORE", "BEST"));
      expect(
        Number(game.bytes(0x2000, 3).reduceRight((text, byte) => text + byte.toString(16).padStart(2, "0"), "")),
      ).toBe(game.score());
    });

    test("adds the cannons that the switches ask for", async () => {
      const game = await open(id);
      game.arcade.setSwitch("Lives", "5");
      expect(game.start().spares()).toBe((await quietGame(id)).spares() + 2);
    });
  });
});
