import { signal, useComputed } from "@preact/signals";
import { Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { writeAnnotations } from "../../../debug/annotations.ts";
import { download } from "../../host/files.ts";
import { Button } from "../../ui/button.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Panel } from "../../ui/panel.tsx";
import { lineBreakpoints, notes, source, toggleBreakpoint } from "../notes.ts";
import { Prompt } from "../prompt.tsx";
import { codeTab, cursor, profile, report, showCode, subject, syntax, visited } from "../state.ts";
import { earlierPc } from "../step-back.ts";
import { runBuild } from "../subjects.ts";
import { activity, restingAt } from "../transport.ts";
import { typedAddress } from "../typed.ts";
import { Disassembly } from "./disassembly.tsx";

const TABS = [
  ["source", "Source"],
  ["disassembly", "Disassembly"],
] as const;

/** CodeMirror is larger than the rest of the view, so it comes only when the source is first shown. */
const editor = signal<typeof import("../../editor/editor.tsx")>();

function exportLabels(): void {
  const name = subject.peek()!.title.replace(/\.\w+$/, "");
  download(`${name}.sym`, writeAnnotations(notes.peek().annotations));
}

export function Code() {
  const tab = codeTab.value;
  const choose = (next: typeof tab) => {
    codeTab.value = next;
  };
  const turnSyntax = () => {
    syntax.value = syntax.value === "z80" ? "intel" : "z80";
  };
  const actions = (
    <>
      <Segments label="Code" value={tab} onChange={choose} options={TABS} />
      {tab === "disassembly" && (
        <>
          <Button kind="quiet" label="Z80 mnemonics" aria-pressed={syntax.value === "z80"} onClick={turnSyntax}>
            Z80
          </Button>
          <Button kind="quiet" icon={Download} label="Export your labels and comments" onClick={exportLabels} />
        </>
      )}
      <Prompt label="Show code at" placeholder="Go to" onSubmit={async (text) => showCode(await typedAddress(text))} />
    </>
  );
  return (
    <Panel title="Code" class="debug-code debug-tabbed" flush actions={actions}>
      {tab === "source" ? <Source /> : <Disassembly />}
    </Panel>
  );
}

function Source() {
  useEffect(() => {
    void import("../../editor/editor.tsx").then((loaded) => {
      editor.value = loaded;
    });
  }, []);
  const pc = useComputed(() => visited.value?.address ?? (activity.value ? undefined : report.value!.cpu.pc));
  const { Editor } = editor.value ?? {};
  const ran = profile.value?.ran;
  return Editor ? (
    <Editor
      program={source.value?.lines.length ? source.value : undefined}
      pc={pc.value}
      visit={visited.value}
      moment={restingAt.value}
      earlierPc={earlierPc.value}
      breakpoints={lineBreakpoints.value}
      ran={(address) => ran?.[address] === 1}
      onToggleBreakpoint={toggleBreakpoint}
      onCursor={(address) => {
        cursor.value = address;
      }}
      onRun={runBuild}
    />
  ) : null;
}
