import type { DeepSpace, Spot } from "./game.ts";

/** A thing, and its speed in pixels a frame. */
interface Mover extends Spot {
  across: number;
  down: number;
  reach: number;
}

const SHOT_SPEED = 8;
/** How many threats it can follow at once, and by how many pixels its hand may miss the place that it chose. */
const [ATTENTION, TREMOR] = [4, 4];
const [LEFTMOST, RIGHTMOST] = [14, 208];

/** What a player could see: what is coming down, and what is worth shooting, the best first. */
function look(game: DeepSpace) {
  const haste = game.byte("Haste");
  const threats: Mover[] = [
    ...(game.byte("ShieldTime") > 16 ? [] : game.bombs).map(({ x, y, drift, look }) => {
      return { x, y, across: drift / 2, down: (game.at(`${look}_FALL`) + haste) / 2, reach: 10 };
    }),
    ...game.actors("diver").map(({ x, y, drift }) => ({ x, y, across: drift / 2, down: 2, reach: 15 })),
  ];
  const { aliens } = game;
  const lowest = Math.min(...aliens.map(({ y }) => y));
  const heading = game.byte("Heading") < 128 ? 1 : -1;
  const march = (heading * 16 * game.word("MarchTimer")) / 65536 / Math.max(aliens.length, 4);
  const bossStep = ((game.byte("BossStep") << 24) >> 24) / 2;
  const targets = [
    game.actors("capsule").map(({ x, y }) => ({ x, y, across: 0 })),
    game.actors("near_saucer").map(({ x, y, drift }) => ({ x, y, across: drift ? -0.7 : 0.7 })),
    aliens.filter(({ y }) => y <= lowest + 24).map(({ x, y }) => ({ x, y, across: march })),
    game.byte("BossHealth") ? [{ ...game.boss, across: bossStep }] : [],
    game.actors("diver").map(({ x, y, drift }) => ({ x, y, across: drift / 2 })),
  ].find((group) => group.length > 0);
  const urgent = threats.filter(({ y }) => y > 40).sort((a, b) => a.y / a.down - b.y / b.down);
  return { threats: urgent.slice(0, ATTENTION), targets: targets ?? [] };
}

/**
 * A bot that plays by the controls alone. Like a person, it acts on what it saw `reaction` frames ago, and changes its
 * mind only every few frames. Call the result once a frame.
 */
export function pilot(game: DeepSpace, reaction = 15, resolve = 4) {
  const seen: ReturnType<typeof look>[] = [];
  let goal = game.ship.x;

  return () => {
    const { x: ship } = game.ship;
    if (game.frame % resolve === 0) {
      seen.push(look(game));
      const { threats, targets } = seen.length > reaction / resolve + 1 ? seen.shift()! : seen[0]!;
      const aims = targets.map(({ x, y, across }) => x + across * (reaction + y / SHOT_SPEED));
      const cost = (place: number) => {
        let danger = 0;
        for (const { x, y, across, down, reach } of threats) {
          for (const height of [30, 22, 14]) {
            const time = (y - height) / down - reaction;
            const there = ship + Math.sign(place - ship) * Math.min(2 * time, Math.abs(place - ship));
            if (time >= 0 && time < 40 && Math.abs(x + across * (time + reaction) - there) < reach)
              danger += 200 - time;
          }
        }
        return danger + Math.min(200, ...aims.map((aim) => Math.abs(aim - place))) + Math.abs(place - ship) / 4;
      };
      let least = Number.POSITIVE_INFINITY;
      for (let place = Math.max(ship - 40, LEFTMOST); place <= Math.min(ship + 40, RIGHTMOST); place += 4) {
        const price = cost(place);
        if (price < least) [least, goal] = [price, place + Math.round(TREMOR * Math.sin(game.frame / 7))];
      }
    }
    if (Math.abs(goal - ship) <= 2) game.hold("p1Fire");
    else game.hold("p1Fire", goal < ship ? "p1Left" : "p1Right");
  };
}
