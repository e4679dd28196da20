import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from "lucide-preact";
import type { ComponentProps } from "preact";
import type { Control, Game } from "../../arcade/game.ts";
import { controlsOf } from "../../arcade/panel.ts";
import { held, hold } from "../input/controls.ts";
import { StartButton } from "./control-panel.tsx";

const ARROWS = { Left: ChevronLeft, Up: ChevronUp, Down: ChevronDown, Right: ChevronRight };

/** Each finger holds the key that it is over, so a thumb can slide from left to right without lifting. */
function follow(event: PointerEvent): void {
  const { pointerId, clientX, clientY, buttons } = event;
  const name = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-key]")?.dataset.key;
  // One pad serves both players of a cocktail cabinet. A finger that strays off the keys keeps the one it had.
  if (name && buttons) hold(`finger ${pointerId}`, [`p1${name}`, `p2${name}`] as Control[]);
}

const lift = ({ pointerId }: PointerEvent) => hold(`finger ${pointerId}`, []);

const FINGERS: ComponentProps<"div"> = {
  onPointerDown(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  },
  onPointerMove: follow,
  onPointerUp: lift,
  onPointerCancel: lift,
  onContextMenu: (event) => event.preventDefault(),
};

export function TouchPad({ game }: { game: Game }) {
  const key = (name: string) => ({
    "data-key": name,
    "data-down": held.value.has(`p1${name}` as Control) || undefined,
  });
  const arrows = Object.entries(ARROWS).filter(([name]) => controlsOf(game).includes(`p1${name}` as Control));
  return (
    <div class="touch-pad">
      <div class="touch-arrows" {...FINGERS}>
        {arrows.map(([name, Icon]) => (
          <button type="button" key={name} aria-label={name} tabIndex={-1} {...key(name)}>
            <Icon aria-hidden />
          </button>
        ))}
      </div>
      <StartButton />
      <div class="touch-fire" {...FINGERS}>
        <button type="button" tabIndex={-1} {...key("Fire")}>
          Fire
        </button>
      </div>
    </div>
  );
}
