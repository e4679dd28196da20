import { useLayoutEffect, useRef } from "preact/hooks";
import { Panel } from "../../ui/panel.tsx";
import { Prompt } from "../prompt.tsx";
import { remote, report } from "../state.ts";
import { change } from "../transport.ts";

export function Console() {
  const text = report.value!.console?.text;
  const paper = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => paper.current!.scrollTo(0, paper.current!.scrollHeight), [text]);
  return (
    <Panel title="Console" class="debug-console" flush>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={paper} class="mono" role="log" aria-live="off" aria-label="Console output" tabIndex={0}>
        {text || <span class="muted">Nothing is printed yet.</span>}
      </div>
      <Prompt
        label="Console input"
        placeholder="Type a line, then Enter"
        mayBeEmpty
        onSubmit={(line) => change(remote.type(`${line}\r`))}
      />
    </Panel>
  );
}
