import { describe, expect, test } from "vitest";
import { assemble } from "../../../src/asm/assemble.ts";
import { bot, EXPERT, NOVICE } from "./bot.ts";
import { CLASSIC, EDITIONS, type Invasion, MOONBASE, open, quietGame } from "./invasion.ts";
import { monitor, NO_FAULTS } from "./monitor.ts";
import { strays } from "./strays.ts";

/** A stray pixel stays until something is drawn over it, so there is no need to look at every frame. */
const LOOK_EVERY = 20;

function patch(game: Invasion, label: string, source: string) {
  game.poke(label, ...assemble(` ${source}`, { origin: game.at(label) }).bytes);
}

function play(game: Invasion, frames: number) {
  const seen = { strays: 0, looks: 0, victories: 0 };
  for (let frame = 0; frame < frames; frame += LOOK_EVERY) {
    game.run(LOOK_EVERY);
    if (game.fighting) {
      seen.strays += strays(game);
      seen.looks++;
    } else if (game.text(136, 60, 170) === "V I C T O R Y") seen.victories++;
  }
  return seen;
}

test.for(EDITIONS)("bots play %s for 100,000 frames without a fault", { timeout: 300_000 }, async (id) => {
  const game = await open(id);
  const faults = monitor(game);
  const attract = play(game, 4000);
  game.eachFrame = bot(game, EXPERT);
  const expert = play(game, 60_000);
  game.arcade.release("start1");
  game.eachFrame = bot(game, NOVICE, "start2");
  const novices = play(game, 40_000);

  expect(faults).toEqual(NO_FAULTS);
  expect([attract.strays, expert.strays, novices.strays]).toEqual([0, 0, 0]);
  expect(expert.looks + novices.looks).toBeGreaterThan(70_000 / LOOK_EVERY);
  expect(game.heard("saucerHit")).toBeGreaterThan(0);
  expect(expert.victories > 0).toBe(id === MOONBASE);
});

test.for(EDITIONS)("%s keeps time with a full formation, every bomb, a shot and the saucer", async (id) => {
  const game = (await open(id)).start();
  const faults = monitor(game);
  let crowdedFrames = 0;
  game.eachFrame = () => {
    game.poke("BombTimer", 0);
    game.poke("SaucerTimer", 1);
    game.poke("Lives", 3);
    game.hold("p1Fire", (game.frame >> 8) % 2 ? "p1Left" : "p1Right");
    if (game.byte("SaucerHeading") && game.state.bombs.length === game.at("MOST_BOMBS")) crowdedFrames++;
  };
  // No alien dies.
  patch(game, "KillAlien", "RET");
  game.run(6000);
  expect(faults).toEqual(NO_FAULTS);
  expect(crowdedFrames).toBeGreaterThan(200);
});

describe("the checks notice", () => {
  const plants = {
    watchdog: ["DoChores.left", "NOP \n NOP"],
    stack: ["UpdateStatus", "MVI A,24 \n MORE: PUSH B \n DCR A \n JNZ MORE \n LXI H,48 \n DAD SP \n SPHL \n RET"],
    overrun: ["UpdateStatus", "LXI B,700 \n WAIT: DCX B \n MOV A,B \n ORA C \n JNZ WAIT \n RET"],
    beam: ["InThisPass", "XRA A \n RET"],
    wildWrite: ["UpdateStatus", "STA 4000H \n RET"],
  } as const;

  test.for(Object.keys(plants) as (keyof typeof plants)[])("a planted fault: %s", async (fault) => {
    const game = (await open(CLASSIC)).start();
    const faults = monitor(game);
    patch(game, plants[fault][0], plants[fault][1]);
    game.eachFrame = bot(game, EXPERT);
    game.run(600);
    expect(faults[fault]).toBeGreaterThan(0);
  });

  test("a trail that is not rubbed out", async () => {
    const game = await quietGame(CLASSIC);
    patch(game, "EraseSprite", "RET");
    game.shoot();
    expect(strays(game)).toBeGreaterThan(0);
  });

  test("one stray pixel, and one missing from a bunker", async () => {
    const game = await quietGame(CLASSIC);
    expect(strays(game)).toBe(0);
    game.poke(0x2400 + 100 * 32 + 10, 1);
    game.poke(0x2400 + 30 * 32 + 6, 0xfe);
    expect(strays(game)).toBe(2);
  });
});
