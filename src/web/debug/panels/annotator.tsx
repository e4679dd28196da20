import { signal } from "@preact/signals";
import { hex } from "../../../base/format.ts";
import { checkLabel } from "../../../debug/annotations.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field } from "../../ui/fields.tsx";
import { annotate, notes } from "../notes.ts";

/** The address whose label and comment are being edited. */
export const annotating = signal<number>();

export function Annotator() {
  const address = annotating.value;
  if (address === undefined) return null;
  const { label = "", comment = "" } = notes.peek().annotations[address] ?? {};
  const close = () => {
    annotating.value = undefined;
  };
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [label, comment] = [String(form.get("label")).trim(), String(form.get("comment")).trim()];
    checkLabel(label);
    close();
    void annotate({ [address!]: { label, comment } });
  }
  return (
    <Dialog title={`Label and comment at ${hex(address, 4)}`} onClose={close}>
      <form class="stack debug-form" onSubmit={save}>
        <Field label="Label">
          <input name="label" class="mono" defaultValue={label} autocomplete="off" spellcheck={false} autofocus />
        </Field>
        <Field label="Comment">
          <input name="comment" defaultValue={comment} autocomplete="off" />
        </Field>
        <Button kind="primary" type="submit">
          Keep
        </Button>
      </form>
    </Dialog>
  );
}
