import "./play.css";
import "./touch-pad.css";
import { useEffect } from "preact/hooks";
import { screenSize } from "../../arcade/screen.ts";
import { useControls } from "../input/controls.ts";
import { current, openFiles, whenLoaded } from "../session/game.ts";
import { useDrop } from "../shell/drop.tsx";
import { servedFiles } from "../shell/served-files.ts";
import { player } from "../sound/player.ts";
import { perform } from "./commands.ts";
import { ControlPanel } from "./control-panel.tsx";
import { focusMonitor, Monitor } from "./monitor/monitor.tsx";
import { Status } from "./monitor/status.tsx";
import { play, Shelf } from "./shelf.tsx";
import { OpenDialog, Tools } from "./tools.tsx";
import { TouchPad } from "./touch-pad.tsx";
import { runTransport } from "./transport.ts";
import { TransportBar } from "./transport-bar.tsx";

async function begin(): Promise<void> {
  await whenLoaded();
  const { files, game } = await servedFiles();
  if (files.length > 0) await openFiles(files, { game });
}

/** Browsers let sound start only from one of these. */
function unlockSound(): () => void {
  const stop = new AbortController();
  for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, () => player.unlock(), stop);
  return () => stop.abort();
}

/** After a click, Space must fire rather than press the same button again. */
function onClick({ detail, target }: MouseEvent): void {
  if (detail > 0 && !(target as Element).closest("dialog")) focusMonitor();
}

export default function Play() {
  const game = current.value?.program.game;
  useDrop("ROMs, a save, a replay or sound samples", (files) => play(openFiles(files)));
  useControls(perform);
  useEffect(runTransport, []);
  useEffect(unlockSound, []);
  useEffect(() => void begin(), []);
  useEffect(focusMonitor, []);
  if (!game) return <p class="visually-hidden">Loading</p>;

  const { width, height } = screenSize(game.screen);
  return (
    <div class="play" style={{ "--aspect": width / height }} onClickCapture={onClick}>
      <div class="play-stage">
        <Monitor game={game}>
          <Status />
        </Monitor>
        <TransportBar />
        <Tools />
        <TouchPad game={game} />
      </div>
      <ControlPanel game={game} />
      <Shelf />
      <OpenDialog />
    </div>
  );
}
