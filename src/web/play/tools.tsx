import { signal } from "@preact/signals";
import { Bug, Camera, Gamepad2, LayoutGrid, Maximize, Save, Settings2, Volume2, VolumeX } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { navigate } from "../shell/router.ts";
import { Button } from "../ui/button.tsx";
import { ActionButton } from "./action-button.tsx";
import { muted } from "./preferences.ts";
import { holds } from "./transport.ts";

export type PlayDialog = ComponentType<{ onClose(): void }>;

const dialog = signal<PlayDialog>();

async function openDialog(name: "SavesDialog" | "SettingsDialog" | "BindingsDialog"): Promise<void> {
  dialog.value = (await import("./dialogs/index.ts"))[name];
}

/** The game waits for as long as a dialog is open. */
export function OpenDialog() {
  const Dialog = dialog.value;
  const close = () => {
    dialog.value = undefined;
  };
  useEffect(() => close, []);
  useEffect(() => {
    if (!Dialog) return;
    holds.value++;
    return () => void holds.value--;
  }, [Dialog]);
  return Dialog ? <Dialog onClose={close} /> : null;
}

const showShelf = () => document.querySelector(".shelf")!.scrollIntoView();

export function Tools() {
  return (
    <div class="play-tools">
      <Button kind="quiet" icon={LayoutGrid} label="Games" class="to-shelf" onClick={showShelf} />
      <Button icon={Save} label="Saves" class="named" onClick={() => openDialog("SavesDialog")}>
        <span>Saves</span>
      </Button>
      <Button icon={Settings2} label="Settings" class="named" onClick={() => openDialog("SettingsDialog")}>
        <span>Settings</span>
      </Button>
      <Button kind="quiet" icon={Gamepad2} label="Keys and gamepads" onClick={() => openDialog("BindingsDialog")} />
      <ActionButton action="mute" kind="quiet" icon={muted.value ? VolumeX : Volume2} aria-pressed={muted.value} />
      <ActionButton action="screenshot" kind="quiet" icon={Camera} />
      {document.fullscreenEnabled && <ActionButton action="fullScreen" kind="quiet" icon={Maximize} />}
      <Button kind="quiet" icon={Bug} label="Debug this moment" onClick={() => navigate("debug")} />
    </div>
  );
}
