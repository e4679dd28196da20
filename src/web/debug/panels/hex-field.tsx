import { useSignalEffect } from "@preact/signals";
import { useState } from "preact/hooks";
import { hex } from "../../../base/format.ts";
import { change, restingAt } from "../transport.ts";
import { typedValue } from "../typed.ts";

interface HexFieldProps {
  label: string;
  value: number;
  digits: 2 | 4;
  changed?: boolean;
  onEdit(value: number): Promise<unknown>;
}

/** A live value that can be typed over. Enter or leaving it makes the edit, and Escape or a step gives it up. */
export function HexField({ label, value, digits, changed, onEdit }: HexFieldProps) {
  const [draft, setDraft] = useState<string>();
  useSignalEffect(() => void (restingAt.value !== undefined && setDraft(undefined)));
  async function commit(): Promise<void> {
    setDraft(undefined);
    if (draft?.trim()) await change(onEdit(await typedValue(draft)));
  }
  return (
    <input
      class="debug-hex"
      style={{ "--digits": digits }}
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      data-changed={changed}
      value={draft ?? hex(value, digits)}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(undefined))}
    />
  );
}
