import { signal } from "@preact/signals";
import { hex } from "../../../base/format.ts";
import { checkLabel } from "../../../debug/annotations.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field } from "../../ui/fields.tsx";
import { annotate, notes } from "../notes.ts";
import { checked } from "../typed.ts";

/** The address whose label and comment are being edited. */
export const annotating = signal<number>();

export function Annotator() {
  const address = annotating.value;
  if (address === undefined) return null;
  const { label = "", comment = "" } = notes.peek().annotations[address] ?? {};
  const close = () => {
    annotating.value = undefined;
  };
  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const [label, comment] = (event.currentTarget as Element).querySelectorAll("input");
    await checked(label!, (text) => {
      checkLabel(text.trim());
      close();
      return annotate({ [address!]: { label: text.trim(), comment: comment!.value.trim() } });
    });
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
