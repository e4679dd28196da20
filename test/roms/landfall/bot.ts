import type { Control } from "../../../src/arcade/game.ts";
import { BUNKER_Y, CANNON_Y, type Invasion } from "./invasion.ts";

interface Skill {
  /** How many frames pass before it notices a bomb. */
  readonly reaction: number;
  /** How many pixels its aim may be off. */
  readonly wobble: number;
  /** How many frames it dithers after a shot has ended. */
  readonly hesitation: number;
}

export const EXPERT: Skill = { reaction: 10, wobble: 0, hesitation: 0 };
export const NOVICE: Skill = { reaction: 30, wobble: 7, hesitation: 25 };

type State = Invasion["state"];

/** Gives a function that works the controls for one frame, and starts a new game when one ends. */
export function bot(game: Invasion, { reaction, wobble, hesitation }: Skill, start: Control = "start1") {
  const seen: State["bombs"][] = [];
  const saucer = Array<number>(22).fill(0);
  let [pose, lastStep, stepFrames, readyAt, error] = [0, 0, 55, 0, 0];

  /** Where the middle of an alien will be when a shot gets to it, allowing for a turn at the edge. */
  function lead({ x, y }: { x: number; y: number }, { aliens, heading }: State) {
    const room = heading > 0 ? 204 - aliens.at(-1)!.x : aliens[0]!.x - 8;
    const travel = (2 * (y - 32)) / 4 / stepFrames;
    return x + 6 + Math.sign(heading) * (travel < room ? travel : 2 * room - travel + 2) + error;
  }

  /** The nearest of the lowest aliens, and of those at the ends, whose loss delays the next drop. */
  function aim(state: State, barrel: number) {
    const ends = [state.aliens[0]!.column, state.aliens.at(-1)!.column];
    const cost = (alien: State["aliens"][number]) =>
      Math.abs(lead(alien, state) - barrel) + 2 * alien.y - (ends.includes(alien.column) ? 90 : 0);
    const lowest = state.aliens.filter((alien, index) => state.aliens[index + 1]?.column !== alien.column);
    return lead(
      lowest.reduce((best, alien) => (cost(alien) < cost(best) ? alien : best)),
      state,
    );
  }

  /** Where to fire at the saucer from, if there is one and the aliens leave time for it. */
  function ambush({ aliens }: State) {
    saucer.push(game.byte("SaucerShown"));
    const [then, now] = [saucer.shift()!, saucer.at(-1)!];
    const x = now - 9 + (now - then) * (44 / saucer.length) + error;
    return then && now && x > 20 && x < 200 && aliens.every(({ y }) => y > 100) ? x : undefined;
  }

  /** Whether keeping to a direction, but stopping after `frames`, stays clear of the bombs that it has noticed. */
  const safe = (barrel: number, direction: number, frames: number) =>
    seen[0]!.every(({ x, y, speed }) => {
      const arrival = (y - CANNON_Y - 6) / speed - reaction;
      if (arrival > 25 || arrival < -8) return true;
      if (y - speed * reaction > BUNKER_Y + 8 && game.count(x, BUNKER_Y, 3, 12) > 12) return true;
      const gap = (time: number) =>
        Math.abs(Math.min(Math.max(barrel + direction * Math.min(Math.max(time, 1), frames), 14), 209) - x - 1);
      return gap(arrival) > 8 && gap(arrival + 7) > 8;
    });

  return () => {
    game.arcade.apply({ control: start, pressed: !game.byte("Playing") && game.frame % 2 === 1 });
    if (!game.byte("Playing") || !game.fighting || !game.byte("AliensLeft")) return game.hold();
    const { state } = game;
    seen.push(state.bombs);
    if (seen.length > reaction) seen.shift();
    if (game.byte("Pose") !== pose) {
      [pose, stepFrames, lastStep] = [game.byte("Pose"), Math.min(game.frame - lastStep, 55), game.frame];
    }
    if (game.byte("ShotY")) {
      readyAt = game.frame + hesitation;
      error = Math.sin(game.frame * 12.9898) * wobble;
    }

    const barrel = game.byte("CannonX") + 6;
    const offset = Math.round((ambush(state) ?? aim(state, barrel)) - barrel);
    const wish = Math.sign(offset);
    const dodge = () => [0, barrel < 112 ? 1 : -1, barrel < 112 ? -1 : 1].find((way) => safe(barrel, way, 30));
    const direction = safe(barrel, wish, Math.abs(offset)) ? wish : (dodge() ?? wish);
    const controls: Control[] = direction === 0 ? [] : [direction < 0 ? "p1Left" : "p1Right"];
    if (Math.abs(offset) <= 2 && game.frame >= readyAt) controls.push("p1Fire");
    game.hold(...controls);
  };
}
