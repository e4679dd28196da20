import type { Control, Game } from "../../arcade/game.ts";
import { controlsOf } from "../../arcade/panel.ts";
import type { Action } from "../input/actions.ts";
import { keyFor } from "../input/key-names.ts";
import { Button } from "../ui/button.tsx";
import { ActionButton } from "./action-button.tsx";
import { COMMANDS } from "./commands.ts";
import { focusMonitor } from "./monitor/monitor.tsx";
import { paused, playing, replaying } from "./transport.ts";

const CABINET_BUTTONS = { coin: "Coin", start1: "1P", start2: "2P", reset: "Reset" } as const;

const Key = ({ action }: { action: Action }) => (keyFor(action) ? <kbd>{keyFor(action)}</kbd> : null);

/** Inserts the coin and starts. During a game it pauses, as a console's Start does. */
export function StartButton({ withKey = false }) {
  const inGame = playing.value && !replaying.value;
  const start = () => {
    focusMonitor();
    return COMMANDS.start();
  };
  return (
    <Button kind={inGame && !paused.value ? "plain" : "primary"} class="play-start" onClick={start}>
      {paused.value ? "Resume" : inGame ? "Pause" : "Start"}
      {withKey && <Key action="start" />}
    </Button>
  );
}

function legendOf(game: Game): [string, Action[]][] {
  const moves = (["p1Left", "p1Up", "p1Down", "p1Right"] as const).filter((move) => controlsOf(game).includes(move));
  const secondPlayer = [...moves, "p1Fire"]
    .map((control) => control.replace("p1", "p2") as Control)
    .filter((control) => game.inputs.some((port) => port.controls?.[control]));
  return [
    ["Move", moves],
    ["Fire", ["p1Fire"]],
    ["Player 2", secondPlayer],
    ["Rewind (hold)", ["rewind"]],
    ["Fast, slow (hold)", ["fastForward", "slowMotion"]],
    ["Pause", ["pause"]],
    ["Frame back, on", ["previousFrame", "nextFrame"]],
    ["Save, load", ["save", "load"]],
    ["Mute", ["mute"]],
  ];
}

export function ControlPanel({ game }: { game: Game }) {
  return (
    <section class="play-panel stack" aria-label="Controls">
      <header>
        <p class="label">Now playing</p>
        <h2>{game.title}</h2>
      </header>
      <StartButton withKey />
      <div class="play-cabinet">
        {Object.entries(CABINET_BUTTONS).map(([action, text]) => (
          <ActionButton key={action} action={action as Action}>
            {text} <Key action={action as Action} />
          </ActionButton>
        ))}
      </div>
      <dl class="play-legend">
        {legendOf(game)
          .filter(([, actions]) => actions.length > 0)
          .map(([text, actions]) => (
            <div key={text}>
              <dt>{text}</dt>
              <dd>
                {actions.map((action) => (
                  <Key key={action} action={action} />
                ))}
              </dd>
            </div>
          ))}
      </dl>
    </section>
  );
}
