import { describe, expect, test } from "vitest";
import {
  BUNKER_XS,
  BUNKER_Y,
  CANNON_Y,
  CLASSIC,
  type Invasion,
  MOONBASE,
  open,
  quietGame,
  SAUCER_Y,
  SIEGE,
} from "./invasion.ts";

/** Shoots the one alien that is left, wherever it is. */
function shootLast(game: Invasion) {
  game.until(() => {
    const [alien] = game.state.aliens;
    if (alien && !game.byte("ShotY")) game.poke("ShotY", alien.y - 4, alien.x + 6);
    return !alien;
  });
}

/** Shoots the last alien of the top row, and waits for what follows. */
function clearWave(game: Invasion) {
  shootLast(game.keepOnly(({ column, row }) => column === 5 && row === 0));
  game.run(130);
  game.until(() => game.cannon() !== undefined);
}

function loseCannon(game: Invasion) {
  game.until(() => game.fighting);
  game.dropBomb(game.cannon()! + 6, 34);
  game.run(80);
  game.until(() => game.cannon() !== undefined || !game.byte("Lives"));
  game.run(15);
}

/** The frames from one step of an alien to its next. */
function stepFrames(game: Invasion) {
  const step = () => {
    const before = JSON.stringify(game.state.aliens[0]);
    return game.until(() => JSON.stringify(game.state.aliens[0]) !== before);
  };
  return [step(), step(), step()].at(-1)!;
}

/** The pixels a frame of a saucer, over each of three stretches. */
function saucerSpeeds(game: Invasion, frames: number) {
  game.poke("SaucerHeading", 1, 20);
  game.run(2);
  return [0, 1, 2].map(() => {
    const start = game.saucer()!;
    game.run(frames);
    return (game.saucer()! - start) / frames;
  });
}

/** What is left of a shot and a bomb that have flown at each other. */
function clash(game: Invasion) {
  game.dropBomb(112, 100);
  game.hold("p1Fire");
  game.until(() => game.byte("ShotY"));
  game.hold();
  game.until(() => game.byte("ShotY") === 0 || game.byte("ShotY") > 112);
  game.run(6);
  return [game.shots(112).length ? "shot" : "", game.state.bombs.length ? "bomb" : ""].join(" ").trim();
}

const bottomRow = (game: Invasion) => Math.min(...game.aliens().map(({ y }) => y));

describe.for([
  { id: CLASSIC, points: [30, 20, 20, 10, 10], cannons: 3, appears: 16, bombs: 3, landing: CANNON_Y },
  { id: MOONBASE, points: [40, 20, 20, 10, 10], cannons: 4, appears: 33, bombs: 4, landing: CANNON_Y },
  { id: SIEGE, points: [40, 20, 20, 10, 10], cannons: 3, appears: 8, bombs: 4, landing: BUNKER_Y + 8 },
])("$id", ({ id, points, cannons, appears, bombs, landing }) => {
  test(`pays ${points} by row`, async () => {
    for (const [row, value] of points.entries()) {
      const game = await quietGame(id);
      shootLast(game.keepOnly((alien) => alien.row === row && alien.column === 3));
      game.run(10);
      expect(game.score()).toBe(value);
    }
  });

  test(`gives ${cannons} cannons, each appearing at x = ${appears}, and ends with the last`, async () => {
    const game = await quietGame(id);
    for (let spares = cannons - 1; spares >= 0; spares--) {
      expect([game.cannon(), game.spares(), game.text(200)]).toEqual([appears, spares, ""]);
      game.moveTo(112);
      loseCannon(game);
    }
    game.run(20);
    expect(game.text(200)).toBe("GAME OVER");
    game.run(350);
    expect(game.text(56)).toContain("PRESS FIRE");
  });

  test(`has up to ${bombs} bombs in flight`, async () => {
    const game = (await open(id)).start();
    game.eachFrame = () => game.poke("BombTimer", 0);
    expect(Math.max(...game.watch(50, () => game.bombs().length))).toBe(bombs);
  });

  test(`is lost, whatever cannons are left, when an alien comes down to y = ${landing}`, async () => {
    const game = (await quietGame(id)).keepOnly(({ column, row }) => row === 4 && column % 10 === 0);
    game.until(() => !game.fighting, 10_000);
    expect(Math.min(...game.state.aliens.map(({ y }) => y))).toBe(landing);
    const { x, y } = game.state.aliens[0]!;
    game.keepOnly(({ column }) => column === 0).poke("ShotY", y - 4, x + 6);
    game.run(130);
    expect([game.text(200), game.heard("playerDies"), game.score(), game.spares()]).toEqual(["GAME OVER", 1, 0, 0]);
  });
});

describe("the march", () => {
  /** How many aliens move in each frame. */
  function movers(game: Invasion) {
    game.run();
    let before = game.aliens();
    return game.watch(110, () => {
      const [old, now] = [before, game.aliens()];
      before = now;
      return now.filter(({ x, y }) => !old.some((alien) => alien.x === x && alien.y === y)).length;
    });
  }

  test("ripples alien by alien in Classic", async () => {
    expect(new Set(movers(await quietGame(CLASSIC)))).toEqual(new Set([1]));
  });

  test.for([MOONBASE, SIEGE])("is in step in %s, and drawn in three frames", async (id) => {
    const steps = `${movers(await quietGame(id))}`.split(/(?:,0)+,?/).slice(1, -1);
    expect(steps.length).toBeGreaterThan(0);
    for (const step of steps) expect(step).toBe("20,20,15");
  });

  test.for([CLASSIC, MOONBASE])("quickens as they die in %s, to a step every frame", async (id) => {
    const game = await quietGame(id);
    const frames = [55, 30, 10, 1].map((left) =>
      stepFrames(game.keepOnly(({ column, row }) => 5 * column + row < left)),
    );
    expect(frames).toEqual([...new Set(frames)].sort((a, b) => b - a));
    expect(frames.at(-1)).toBe(1);
  });

  test("quickens with its beat at each drop in Siege, and not as they die", async () => {
    const game = await quietGame(SIEGE);
    let slower = stepFrames(game);
    expect(stepFrames(game.keepOnly(({ row }) => row === 4))).toBe(slower);
    for (let y = 112; y > 56; y -= 8) {
      game.until(() => game.state.aliens[0]!.y === y);
      const frames = stepFrames(game);
      const [last, before] = game.sounds.toReversed();
      expect(frames).toBeLessThan(slower);
      expect(last!.frame - before!.frame).toBe(frames);
      slower = frames;
    }
  });
});

describe("extra cannons", () => {
  /** The spare cannons gained by shooting a 10-point alien with this BCD score. */
  function gain(game: Invasion, hundreds: number, rest: number) {
    const before = game.spares();
    const { x, y } = game.state.aliens.find(({ row }) => row === 4)!;
    game.poke("Score", rest, hundreds);
    game.poke("ShotY", y - 4, x + 6);
    game.run(40);
    return game.spares() - before;
  }

  test("come with every 1,500 points in Classic", async () => {
    const game = await quietGame(CLASSIC);
    const scores = [0x1480, 0x1490, 0x1500, 0x2980, 0x2990, 0x4490];
    expect(scores.map((score) => gain(game, score >> 8, score & 0xff))).toEqual([0, 1, 0, 0, 1, 1]);
    expect(game.heard("bonusShip")).toBe(3);
  });

  test("come with every 1,000 if the switch says so", async () => {
    const game = await open(CLASSIC);
    game.arcade.setSwitch("Bonus Life", "1000");
    expect(gain(game.stall("BombTimer").start(), 0x09, 0x90)).toBe(1);
  });

  test.for([MOONBASE, SIEGE])("do not come with points in %s", async (id) => {
    const game = await quietGame(id);
    expect([0x09, 0x14, 0x99].map((hundreds) => gain(game, hundreds, 0x90))).toEqual([0, 0, 0]);
    expect(game.score()).toBe(10_000);
  });

  test.for([
    [CLASSIC, [2, 2]],
    [SIEGE, [3, 4]],
  ] as const)("after each of two waves, %s has %j spare", async ([id, spares]) => {
    const game = await quietGame(id);
    const afterWave = () => {
      clearWave(game);
      game.until(() => game.fighting);
      return game.spares();
    };
    expect([afterWave(), afterWave()]).toEqual(spares);
  });
});

describe("bombs", () => {
  const fall = (game: Invasion, look: "BOLT" | "BLOB") => {
    game.dropBomb(112, 100, look);
    game.run(4);
    const { y } = game.bombs()[0]!;
    game.run(10);
    const distance = y - game.bombs()[0]!.y;
    game.run(100);
    return distance;
  };
  const game = async (id: string) => (await quietGame(id)).keepOnly(({ column, row }) => row === 0 && column % 10 < 1);

  test("have two looks and one behaviour in Classic", async () => {
    const classic = await game(CLASSIC);
    expect(fall(classic, "BOLT")).toBe(fall(classic, "BLOB"));
  });

  test.for([MOONBASE, SIEGE])("are a fast bolt and a slow blob in %s", async (id) => {
    const other = await game(id);
    expect(fall(other, "BOLT")).toBeGreaterThanOrEqual(2 * fall(other, "BLOB"));
  });

  test.for([
    [CLASSIC, ["bomb", "shot"]],
    [MOONBASE, ["shot bomb"]],
    [SIEGE, ["shot bomb"]],
  ] as const)("when they meet the shot in %s, leave %j", async ([id, survivors]) => {
    const duel = await game(id);
    duel.moveTo(112);
    const start = duel.arcade.snapshot();
    const outcomes = Array.from({ length: 12 }, (_, wait) => {
      duel.arcade.restore(start);
      duel.run(wait);
      return clash(duel);
    });
    expect([...new Set(outcomes)].sort()).toEqual(survivors);
  });
});

describe("bunker damage", () => {
  const X = BUNKER_XS[1]!;
  const pixels = (game: Invasion) =>
    Array.from({ length: 24 * 16 }, (_, at) => ({ x: X + (at >> 4), y: BUNKER_Y + (at & 15) })).filter(({ x, y }) =>
      game.lit(x, y),
    );

  test.for([CLASSIC, SIEGE])("in %s is a blast around the very pixel that was hit", async (id) => {
    for (const x of [X, X + 4, X + 8, X + 12]) {
      const game = await quietGame(id);
      const before = pixels(game);
      const hit = before.find((pixel) => pixel.x === x)!;
      game.moveTo(x);
      game.shoot();
      game.run(30);
      const blast = game.bytes("BlastArt", 7);
      const blasted = (pixel: typeof hit) => ((blast[pixel.x - x + 3] ?? 0) << 16) & (1 << (pixel.y - hit.y + 20));
      expect(pixels(game)).toEqual(before.filter((pixel) => !blasted(pixel)));
      expect(game.lit(hit.x, hit.y)).toBe(false);
    }
  });

  test.for([CLASSIC, SIEGE])("in %s lets a shot through a gap of one pixel", async (id) => {
    const game = await quietGame(id);
    game.poke(game.at("Bunkers") + 48 + 2 * 10, 0, 0);
    game.poke(0x2400 + (X + 10) * 32 + BUNKER_Y / 8, 0, 0);
    const before = pixels(game);
    game.moveTo(X + 10);
    game.shoot();
    expect(pixels(game)).toEqual(before);
  });

  /** The lit pixels of each section, column by column from the bottom. */
  const sections = (game: Invasion) =>
    Array.from({ length: 12 }, (_, at) => game.count(X + 6 * Math.floor(at / 3), BUNKER_Y + 5 * (at % 3), 6, 5));
  const changed = (before: number[], after: number[]) => [...before.keys()].filter((at) => after[at] !== before[at]);

  test.for([0, 1, 2, 3, 4, 5])("in Moonbase is to ten sections, worn by four hits each (at %i)", async (dx) => {
    const game = await quietGame(MOONBASE);
    const standing = [...sections(game).entries()].flatMap(([at, lit]) => (lit ? [at] : []));
    expect(standing).toHaveLength(10);
    game.eachFrame = () => {
      for (const timer of ["BombTimer", "SaucerTimer"]) game.poke(timer, 100);
      game.poke("StepAge", 3);
    };
    for (const section of standing) {
      game.moveTo(X + 6 * Math.floor(section / 3) + (section === 2 ? 5 - (dx % 4) : section === 11 ? dx % 4 : dx));
      for (let hit = 1; hit <= 4; hit++) {
        const before = sections(game);
        game.shoot();
        game.run(20);
        expect(changed(before, sections(game))).toEqual([section]);
        expect(sections(game)[section] === 0).toBe(hit === 4);
      }
    }
  });

  test.for([
    ["BOLT", [4, 5]],
    ["BLOB", [5]],
  ] as const)("in Moonbase, a %s from above hits sections %j", async ([look, expected]) => {
    const game = await quietGame(MOONBASE);
    const [start, before] = [game.arcade.snapshot(), sections(game)];
    const hits = Array.from({ length: 24 }, (_, wait) => {
      game.arcade.restore(start);
      game.run(wait);
      game.dropBomb(X + 8, 70, look);
      game.run(40);
      return changed(before, sections(game));
    });
    expect(hits.every((hit) => hit.length === 1)).toBe(true);
    expect([...new Set(hits.flat())].sort()).toEqual(expected);
    expect(hits.filter(([section]) => section === 5).length).toBeGreaterThan(12);
  });
});

describe("the saucer", () => {
  test.for([
    [CLASSIC, 0.75],
    [SIEGE, 1],
  ] as const)("flies steadily in %s, at %f pixels a frame", async ([id, speed]) => {
    for (const left of [11, 1]) {
      const game = (await quietGame(id)).keepOnly(({ column }) => column < left);
      expect(saucerSpeeds(game, 40)).toEqual([speed, speed, speed]);
    }
  });

  test.for([15, 120, 600])("takes a SAUCER_SPEED of %i, and leaves no trail", async (speed) => {
    const game = await quietGame(CLASSIC);
    game.poke(game.at("SaucerPace") + 1, speed & 0xff, speed >> 8);
    expect(saucerSpeeds(game, 4)).toEqual([speed / 60, speed / 60, speed / 60]);
    game.until(() => !game.byte("SaucerHeading"));
    expect(game.count(0, SAUCER_Y, 224, 8)).toBe(0);
  });

  test.for([55, 20, 5, 1])("flies at three times the speed of %i aliens in Moonbase", async (left) => {
    const game = (await quietGame(MOONBASE)).keepOnly(({ column, row }) => 5 * column + row < left);
    const frames = stepFrames(game);
    for (const speed of saucerSpeeds(game, 4 * frames)) expect(speed).toBeCloseTo((3 * 2) / frames);
  });
});

describe("a cleared wave", () => {
  test.for([
    [CLASSIC, CANNON_Y + 8],
    [SIEGE, BUNKER_Y + 16],
  ] as const)("in %s is followed by one a row lower, down to y = %i", async ([id, lowest]) => {
    const game = await quietGame(id);
    for (let wave = 2; wave <= 14; wave++) {
      clearWave(game);
      expect([game.text(0, 112), game.aliens().length, bottomRow(game)]).toEqual([
        `WAVE ${`${wave}`.padStart(2, "0")}`,
        55,
        Math.max(120 - 8 * (wave - 1), lowest),
      ]);
      game.until(() => game.fighting);
    }
    game.until(() => !game.fighting);
    game.run(2);
    expect([game.byte("Drops"), game.heard("playerDies")]).toEqual([1, 1]);
  });

  test("in Moonbase is a victory, and the end of the game", async () => {
    const game = await quietGame(MOONBASE);
    clearWave(game);
    game.run(30);
    expect([game.text(136, 60, 170), game.score()]).toEqual(["V I C T O R Y", 40]);
    game.run(400);
    expect(game.text(56)).toContain("PRESS FIRE");
  });
});
