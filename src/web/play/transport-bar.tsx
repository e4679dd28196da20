import { FastForward, Pause, Play, Rewind, StepBack, StepForward } from "lucide-preact";
import { FRAMES_PER_SECOND } from "../../arcade/beam.ts";
import { Button } from "../ui/button.tsx";
import { ActionButton } from "./action-button.tsx";
import { holds, paused, SPEEDS, seek, speed, time } from "./transport.ts";

const SECOND = Math.round(FRAMES_PER_SECOND);

function clock(frames: number): string {
  const seconds = Math.floor(frames / FRAMES_PER_SECOND);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .map((part) => String(part).padStart(2, "0"))
    .join(":")
    .replace(/^(00:)?0?/, "");
}

function holdUntilLetGo(): void {
  const done = new AbortController();
  holds.value++;
  done.signal.onabort = () => holds.value--;
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => done.abort(), done);
}

function Scrubber() {
  const { start, now, end } = time.value;
  const stepBySeconds = (event: KeyboardEvent) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    void seek(now + direction * SECOND);
  };
  return (
    <>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${clock(now)} of ${clock(end)}`}
        min={start}
        max={end}
        value={now}
        onPointerDown={holdUntilLetGo}
        onKeyDown={stepBySeconds}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="mono muted" title={`Frame ${now}`}>
        {clock(now)}
      </span>
    </>
  );
}

function nextSpeed(): void {
  speed.value = SPEEDS[(SPEEDS.indexOf(speed.value) + 1) % SPEEDS.length]!;
}

export function TransportBar() {
  return (
    <div class={paused.value ? "play-transport paused" : "play-transport"}>
      <ActionButton action="rewind" kind="quiet" icon={Rewind} />
      <ActionButton action="previousFrame" kind="quiet" icon={StepBack} class="frame-step" />
      <ActionButton action="pause" icon={paused.value ? Play : Pause} label={paused.value ? "Resume" : "Pause"} />
      <ActionButton action="nextFrame" kind="quiet" icon={StepForward} class="frame-step" />
      <ActionButton action="fastForward" kind="quiet" icon={FastForward} />
      <Scrubber />
      <Button
        kind="quiet"
        class={speed.value === 1 ? "speed" : "speed changed"}
        label={`Speed: ${speed.value}×`}
        onClick={nextSpeed}
      >
        {speed.value}×
      </Button>
    </div>
  );
}
