import { expect, test } from "vitest";
import { monitor, NO_FAULTS } from "../monitor.ts";
import { type DeepSpace, switchOnDeepSpace } from "./game.ts";
import { pilot } from "./pilot.ts";
import { strayBytes } from "./strays.ts";
import { timeWaits } from "./waits.ts";

/** A stray pixel stays until the screen is wiped, and a ship takes longer than this to explode. */
const FRAMES_A_LOOK = 16;
/** The most frames that anything may wait for room: in ordinary play, with the cheat, and with the air kept full. */
const LONGEST_WAIT = { ordinary: 8, cheating: 10, forced: 20 };

/** Has the bot play, under the monitor and a check of the screen. Gives live figures. */
function fly(game: DeepSpace, reaction: number) {
  const seen = { looks: 0, strays: 0, missiles: 0, longestWait: 0 };
  const waits = timeWaits(game);
  const faults = monitor(game, {
    breakpoints: [game.at("FightFrame")],
    onBreakpoint() {
      seen.longestWait = Math.max(seen.longestWait, waits());
      if (game.frame % FRAMES_A_LOOK !== 0) return false;
      seen.looks++;
      seen.strays += strayBytes(game);
      seen.missiles = Math.max(seen.missiles, game.shots.length + game.bombs.length);
      return false;
    },
  });
  game.eachFrame = pilot(game, reaction);
  return { faults, seen };
}

test("the check of the screen notices one stray pixel", async () => {
  const game = (await switchOnDeepSpace()).start();
  expect(strayBytes(game)).toBe(0);
  game.poke(0x3008, 0x10);
  expect(strayBytes(game)).toBe(1);
});

test("the attract mode runs without a fault", async () => {
  const game = await switchOnDeepSpace();
  const faults = monitor(game);
  game.run(5000);
  expect(faults).toEqual(NO_FAULTS);
});

test("a bot with a person's reactions plays game after game for 100,000 frames without a fault", async () => {
  const game = await switchOnDeepSpace();
  const { faults, seen } = fly(game, 15);
  const play = game.eachFrame;
  // Letting go of fire now and then starts the next game, and signs the table.
  game.eachFrame = () => (game.frame % 60 === 0 && !game.alive ? game.hold() : play());
  game.run(100_000);
  expect([faults, seen.strays]).toEqual([NO_FAULTS, 0]);
  expect(seen.longestWait).toBeLessThanOrEqual(LONGEST_WAIT.ordinary);
  expect(seen.looks).toBeGreaterThan(4000);
  expect(game.byte("HighScores", 6)).toBeGreaterThan(5);
}, 300_000);

test("with the cheat, the bot passes level 50 without a fault", async () => {
  const game = await switchOnDeepSpace();
  game.enterCheat();
  game.tap("start1");
  const { faults, seen } = fly(game, 8);
  game.until(() => game.level > 50, 100_000);
  expect([faults, seen.strays]).toEqual([NO_FAULTS, 0]);
  expect(seen.longestWait).toBeLessThanOrEqual(LONGEST_WAIT.cheating);
}, 300_000);

test.for([true, false])("in the last levels, waits are short just if the bombs can rest: %s", async (fair) => {
  const game = await switchOnDeepSpace();
  // STC, RET: the bombs never rest.
  if (!fair) game.poke("PaceBombs", 0x37, 0xc9);
  game.enterCheat();
  game.start(93);
  const { faults, seen } = fly(game, 8);
  game.run(8000);
  expect([faults, seen.strays]).toEqual([NO_FAULTS, 0]);
  expect(seen.longestWait <= LONGEST_WAIT.cheating).toBe(fair);
});

test.each([94, 95])("level %i holds its frame rate with two dozen shots and bombs in the air", async (level) => {
  const game = await switchOnDeepSpace();
  game.enterCheat();
  game.start(level);
  const { faults, seen } = fly(game, 8);
  // The enemy fires as fast as it has slots for, and shots from the edges hit little, so the air stays full.
  game.eachFrame = () => {
    game.hold("p1Fire", game.frame % 1200 < 600 ? "p1Left" : "p1Right");
    for (const timer of ["FireTimer", "SaucerTimer", "AttackTimer"]) game.poke(timer, 0, 0x40);
  };
  game.run(3000);
  expect([faults, seen.strays]).toEqual([NO_FAULTS, 0]);
  expect(seen.longestWait).toBeLessThanOrEqual(LONGEST_WAIT.forced);
  expect(seen.missiles).toBeGreaterThanOrEqual(24);
});
