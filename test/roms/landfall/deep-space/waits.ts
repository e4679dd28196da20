import type { DeepSpace } from "./game.ts";

/** Call the result at every `FightFrame`. It gives the most frames that an actor, the boss or a shot has now waited. */
export function timeWaits(game: DeepSpace) {
  const { memory } = game.arcade.cpu;
  const slots = (first: string, count: string, size: string) =>
    Array.from({ length: game.at(count) }, (_, index) => game.at(first) + index * game.at(size));
  const [bossHealth, heldUp] = [game.at("BossHealth"), game.at("HELD_UP")];

  // A countdown stands at 1 when a turn is due. The turn was put off if it still does, and the thing looks the same.
  const stuck = (countdown: number, looks: number, length: number) => {
    let before = "";
    return () => {
      const now = memory[countdown] === 1 ? memory.subarray(looks, looks + length).join() : "";
      const same = now !== "" && now === before;
      before = now;
      return same;
    };
  };
  const [spot, spotAndPicture] = [game.at("ActorY") - game.at("Actor"), 4];
  const bossStuck = stuck(game.at("BossWait"), game.at("BossSpot"), 2);
  const waiters = [
    ...slots("Actors", "MOST_ACTORS", "ACTOR_BYTES").map((slot) => stuck(slot, slot + spot, spotAndPicture)),
    ...slots("Shots", "MOST_SHOTS", "SHOT_BYTES").map((slot) => () => memory[slot]! > heldUp),
    () => bossStuck() && memory[bossHealth]! > 0,
  ];

  let frames = waiters.map(() => 0);
  return () => {
    frames = waiters.map((waited, index) => (waited() ? frames[index]! + 1 : 0));
    return Math.max(...frames);
  };
}
