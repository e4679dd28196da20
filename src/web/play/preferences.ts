import { computed } from "@preact/signals";
import { setting } from "../host/storage.ts";
import { current } from "../session/game.ts";

export const overlay = setting("overlay", true);
export const tubeShape = setting("tube-shape", false);
export const glow = setting("glow", false);
export const scanLines = setting("scan-lines", false);
export const volume = setting("volume", 0.8);
export const muted = setting("muted", false);

/** A preference that each game has its own value of. */
function forEachGame<T>(name: string, initial: (game: string) => T) {
  const all = setting<Record<string, T>>(name, {});
  const game = () => current.value?.key ?? "";
  const value = computed(() => all.value[game()] ?? initial(game()));
  return {
    get value(): T {
      return value.value;
    },
    set value(chosen: T) {
      all.value = { ...all.value, [game()]: chosen };
    },
  };
}

export const stars = forEachGame("stars", (game) => game === "landfall-deep-space");
export const runAhead = forEachGame("run-ahead", () => 0);
