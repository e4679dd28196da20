import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { droppedFiles } from "../host/files.ts";
import { notify, notifyDuring } from "../ui/notices.tsx";

interface Receiver {
  /** Finishes the sentence "Drop …". */
  hint: string;
  receive(files: File[]): unknown;
}

const receivers = signal<{ current: Receiver }[]>([]);
const dragging = signal(false);

/** Takes the files dropped anywhere on the page while this component is shown. The latest to appear gets them. */
export function useDrop(hint: string, receive: Receiver["receive"]): void {
  const receiver = useRef({ hint, receive });
  receiver.current = { hint, receive };
  useEffect(() => {
    receivers.value = [...receivers.value, receiver];
    return () => {
      receivers.value = receivers.value.filter((other) => other !== receiver);
    };
  }, []);
}

function onFileDrag(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => unknown): void {
  const listener = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser leaves the page for the file, or an editor pastes it.
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  };
  addEventListener(type, listener, { capture: true });
}

onFileDrag("dragover", () => {
  dragging.value = true;
});
onFileDrag("dragleave", ({ relatedTarget }) => {
  dragging.value = relatedTarget !== null;
});
onFileDrag("drop", async ({ dataTransfer }) => {
  dragging.value = false;
  const files = await notifyDuring("Listing the folder…", droppedFiles(dataTransfer!));
  if (files.length === 0) notify("That folder has no files in it.");
  else await receivers.value.at(-1)?.current.receive(files);
});

export function DropCurtain() {
  const receiver = receivers.value.at(-1)?.current;
  if (!dragging.value || !receiver) return null;
  return (
    <div class="drop-curtain">
      <strong>Drop {receiver.hint}</strong>
      <span class="muted">Your files stay on this device.</span>
    </div>
  );
}
