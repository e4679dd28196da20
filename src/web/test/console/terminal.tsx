import { useEffect, useRef } from "preact/hooks";
import { Key } from "../../../cpm/console.ts";
import { useFollow } from "../follow.ts";
import { pasteText, program, screen, typeKey } from "./session.ts";

const NAMED_KEYS: Readonly<Record<string, number>> = {
  Enter: Key.enter,
  Backspace: Key.backspace,
  Delete: Key.rubout,
  Escape: 27,
};

const selecting = () => getSelection()?.isCollapsed === false;

/** Tab is left to move the focus, Ctrl-V to paste, and Ctrl-C to copy if any text is selected. */
function controlCode({ key, ctrlKey, altKey, metaKey, isComposing }: KeyboardEvent): number | undefined {
  if (altKey || metaKey || isComposing) return undefined;
  if (!ctrlKey) return NAMED_KEYS[key];
  return /^[a-uw-z]$/.test(key) && !(key === "c" && selecting()) ? key.charCodeAt(0) & 0x1f : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const code = controlCode(event);
  if (code === undefined) return;
  event.preventDefault();
  typeKey(code);
}

function takeText(field: HTMLTextAreaElement): void {
  const { value } = field;
  field.value = "";
  if (/^[ -~]$/.test(value)) typeKey(value.charCodeAt(0));
  else if (value) pasteText(value);
}

/** Text comes through a text field at the cursor, so that pasting and on-screen keyboards work. */
export function Terminal() {
  const field = useRef<HTMLTextAreaElement>(null);
  const { above, line, column } = screen.value;
  useEffect(() => field.current!.focus(), [program.value]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: Tab reaches the field itself
    <div class="test-terminal" onClick={() => selecting() || field.current!.focus()} {...useFollow<HTMLDivElement>()}>
      <pre role="log" aria-label="Console output">
        {above.map((text) => `${text}\n`).join("")}
        {line.slice(0, column).padEnd(column)}
        <span class="test-cursor">
          {line[column] ?? " "}
          <textarea
            ref={field}
            aria-label="Console keyboard"
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            onKeyDown={onKeyDown}
            onInput={({ currentTarget, isComposing }) => isComposing || takeText(currentTarget)}
            onCompositionEnd={({ currentTarget }) => takeText(currentTarget)}
          />
        </span>
        {line.slice(column + 1)}
      </pre>
    </div>
  );
}
