import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { controlsOf } from "../../../arcade/panel.ts";
import { counted } from "../../../base/format.ts";
import {
  ACTION_NAMES,
  ACTIONS,
  type Action,
  bind,
  bindingsOf,
  type Device,
  isControl,
  rebound,
} from "../../input/actions.ts";
import { readPads } from "../../input/gamepads.ts";
import { keyFor } from "../../input/key-names.ts";
import { current } from "../../session/game.ts";
import { onEachDisplayFrame } from "../../session/pacer.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import type { PlayDialog } from "../tools.tsx";

/** Waits for the next key or gamepad button. Escape gives none. Returns a function that stops the wait. */
function listen(device: Device, heard: (source: string | undefined) => void): () => void {
  const stop = new AbortController();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.code === "Tab") return heard(undefined);
    event.preventDefault();
    if (event.code === "Escape") heard(undefined);
    else if (device === "key" && !event.repeat) heard(event.code);
  };
  addEventListener("keydown", onKeyDown, stop);
  const already = readPads().flat();
  onEachDisplayFrame(() => {
    const source = readPads()
      .flat()
      .find((name) => !already.includes(name));
    if (device === "pad" && source) heard(source);
  }, stop.signal);
  return () => stop.abort();
}

export const BindingsDialog: PlayDialog = ({ onClose }) => {
  const waiting = useSignal<{ action: Action; device: Device }>();
  const pads = useSignal(readPads().length);
  useEffect(() => {
    const poll = setInterval(() => (pads.value = readPads().length), 500);
    return () => clearInterval(poll);
  }, []);
  useLayoutEffect(() => {
    if (!waiting.value) return;
    const { action, device } = waiting.value;
    return listen(device, (source) => {
      if (source) bind(action, device, source);
      waiting.value = undefined;
    });
  }, [waiting.value]);

  const cell = (action: Action, device: Device) => {
    const isWaiting = waiting.value?.action === action && waiting.value.device === device;
    const names = device === "key" ? keyFor(action) : bindingsOf(action, "pad").join(", ").replaceAll(", Button", ",");
    const text = isWaiting ? `Press a ${device === "key" ? "key" : "button"}…` : names || "None";
    const label = `${ACTIONS[action].label} ${device === "key" ? "key" : "button"}: ${text}`;
    return (
      <Button label={label} aria-pressed={isWaiting} onClick={() => (waiting.value = { action, device })}>
        {text}
      </Button>
    );
  };

  const controls = controlsOf(current.value!.program.game);
  return (
    <Dialog title="Keys and gamepads" class="bindings" onClose={onClose}>
      <div class="stack">
        <p class="muted">
          Choose one, then press its new key or button.{" "}
          {pads.value > 0
            ? `${counted(pads.value, "gamepad")} connected.`
            : "A gamepad appears once you press one of its buttons."}
        </p>
        <table class="table">
          <thead>
            <tr>
              <th>Action</th>
              <th>Key</th>
              <th>Gamepad</th>
            </tr>
          </thead>
          <tbody>
            {ACTION_NAMES.filter((action) => !isControl(action) || controls.includes(action)).map((action) => (
              <tr key={action}>
                <th scope="row">{ACTIONS[action].label}</th>
                <td>{cell(action, "key")}</td>
                <td>{action.startsWith("p2") ? <span class="muted">Second pad</span> : cell(action, "pad")}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <div class="row">
          <Button onClick={() => (rebound.value = {})}>Restore the defaults</Button>
        </div>
      </div>
    </Dialog>
  );
};
