import { X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { hex } from "../../../base/format.ts";
import { Button } from "../../ui/button.tsx";
import { Panel } from "../../ui/panel.tsx";
import { changeNotes, notes } from "../notes.ts";
import { Prompt } from "../prompt.tsx";
import { previous, remote, report } from "../state.ts";

async function add(text: string): Promise<void> {
  await remote.evaluate(text);
  await changeNotes(({ watches }) => ({ watches: [...new Set([...watches, text.trim()])] }));
}

const remove = (text: string) => changeNotes(({ watches }) => ({ watches: watches.filter((other) => other !== text) }));

const readable = (value: number | string) =>
  typeof value === "number" && !Number.isFinite(value) ? "Divides by zero, or overflows" : value;

export function Watches() {
  const values = report.value!.watches;
  // A new row pushes down the field that it was typed in.
  useLayoutEffect(() => {
    document.activeElement?.closest(".debug-watches .debug-prompt")?.scrollIntoView({ block: "nearest" });
  }, [values.length]);
  return (
    <Panel title="Watch" class="debug-watches" flush>
      <ul class="debug-list">
        {notes.value.watches.map((text, index) => {
          const value = readable(values[index] ?? "");
          const isWord = typeof value === "number" && (value & 0xffff) === value;
          return (
            <li key={text} class="debug-item">
              <span class="debug-fill">{text}</span>
              <span class={typeof value === "string" ? "debug-fill debug-fault" : "muted"}>{value}</span>
              {isWord && (
                <span data-changed={value !== (previous.value?.watches[index] ?? value)}>
                  {hex(value, value > 0xff ? 4 : 2)}H
                </span>
              )}
              <Button kind="quiet" icon={X} label={`Stop watching ${text}`} onClick={() => remove(text)} />
            </li>
          );
        })}
      </ul>
      <Prompt label="Add a watch" placeholder="Add one, such as [hl]" onSubmit={add} />
    </Panel>
  );
}
