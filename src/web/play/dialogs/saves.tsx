import { useSignal } from "@preact/signals";
import { Download, FileUp, Film, Save, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { download, pickFiles } from "../../host/files.ts";
import { storage } from "../../host/storage.ts";
import { current, openFiles } from "../../session/game.ts";
import { type Slot, saveSlot, slotsOf } from "../../session/saves.ts";
import { worker } from "../../session/worker.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { notify } from "../../ui/notices.tsx";
import { fileName, loadSlot } from "../commands.ts";
import { Thumbnail } from "../thumbnail.tsx";
import type { PlayDialog } from "../tools.tsx";

const dateOf = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "medium" }).format;

const KINDS = { saved: "Saved", auto: "Automatic", undo: "Before the last load" };

export const SavesDialog: PlayDialog = ({ onClose }) => {
  const { key: game, program } = current.value!;
  const slots = useSignal<Slot[]>();
  const read = async () => {
    slots.value = await slotsOf(game);
  };
  useEffect(() => void read(), [game]);

  const exportSave = async () => download(fileName("save.json"), (await worker.save()).text);
  const exportReplay = async () => download(fileName("replay.json"), await worker.replay());
  const importFile = async () => {
    const files = await pickFiles();
    if (files.length > 0) await openFiles(files).then(onClose);
  };
  const remove = async ({ key, kind: _, ...save }: Slot) => {
    await storage.remove(key).then(read);
    notify("The save is deleted.", { label: "Undo", run: () => storage.set(key, save).then(read) });
  };

  return (
    <Dialog title="Saves and replays" class="saves" onClose={onClose}>
      <div class="stack">
        <div class="row">
          <Button kind="primary" icon={Save} onClick={() => saveSlot(game).then(read)}>
            Save now
          </Button>
          <Button icon={Download} onClick={exportSave}>
            Export save
          </Button>
          <Button icon={Film} onClick={exportReplay}>
            Export replay
          </Button>
          <Button icon={FileUp} onClick={importFile}>
            Import
          </Button>
        </div>
        {slots.value?.length === 0 && <p class="muted">There are no saves of {program.game.title} yet.</p>}
        <ul class="save-slots">
          {slots.value?.map((slot) => (
            <li key={slot.key}>
              <button type="button" onClick={() => loadSlot(slot).then(onClose)}>
                <span class="visually-hidden">Load </span>
                <Thumbnail frame={slot.picture} screen={program.game.screen} />
                {KINDS[slot.kind]} <small>{dateOf(slot.time)}</small>
              </button>
              <div>
                <Button
                  kind="quiet"
                  icon={Download}
                  label="Export this save"
                  onClick={() => download(fileName("save.json", slot.time), slot.text)}
                />
                <Button kind="quiet" icon={Trash2} label="Delete this save" onClick={() => remove(slot)} />
              </div>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
};
