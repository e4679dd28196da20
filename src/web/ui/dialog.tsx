import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";
import { Notices, useNoticeStage } from "./notices.tsx";
import { Panel } from "./panel.tsx";

interface DialogProps {
  title: string;
  onClose(): void;
  class?: string;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, class: extra = "", children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const stage = useNoticeStage();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing gives the focus back to whatever had it.
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} class={`dialog ${extra}`} aria-label={title} closedby="any" onClose={onClose}>
      <Panel title={title} actions={<Button kind="quiet" icon={X} label="Close" onClick={onClose} />}>
        {children}
      </Panel>
      <Notices stage={stage} />
    </dialog>
  );
}
