import { held } from "../../input/controls.ts";
import { Button } from "../../ui/button.tsx";
import { COMMANDS } from "../commands.ts";
import { paused, replaying, seeking, welcoming } from "../transport.ts";
import { focusMonitor } from "./monitor.tsx";

function status(): string | undefined {
  if (seeking.value) return "Seeking";
  if (held.value.has("rewind")) return "Rewinding";
  if (paused.value) return "Paused";
  if (held.value.has("fastForward")) return "Fast forward";
  if (held.value.has("slowMotion")) return "Slow motion";
  return replaying.value ? "Replay · any control takes over" : undefined;
}

/** Says, over the picture, why time is not passing as usual. */
export function Status() {
  const text = status();
  if (!welcoming.value) return <output class="tube-status">{text && <span class="badge">{text}</span>}</output>;
  return (
    <div class="tube-welcome">
      <div class="stack" onClickCapture={focusMonitor}>
        <p>Your game is as you left it.</p>
        <Button kind="primary" onClick={COMMANDS.pause}>
          Carry on
        </Button>
        <Button onClick={COMMANDS.reset}>Start afresh</Button>
      </div>
    </div>
  );
}
