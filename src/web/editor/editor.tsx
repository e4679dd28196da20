import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { DebugInfo } from "../../asm/debug-info.ts";
import { BUNDLED, type BundledImage, findBundled } from "../../bundled/programs.ts";
import { Button } from "../ui/button.tsx";
import { CodeView } from "./code-view.tsx";
import { describeSymbol, findDefinition } from "./definitions.ts";
import { Problems } from "./problems.tsx";
import { type Files, isEdited, type Machine, type Project } from "./project.ts";
import { SourceMap } from "./source-map.ts";
import { pickSources, RUN_KEY, startNew, Toolbar } from "./toolbar.tsx";
import * as workspace from "./workspace.ts";
import "./editor.css";

/** A program fresh from the assembler, to be run from power-on. */
export interface Build extends BundledImage, DebugInfo {
  readonly id: string;
  readonly title: string;
  readonly machine: Machine;
  readonly entry: string;
  /** Those set on lines that were not in the running program. */
  readonly newBreakpoints: readonly number[];
  /** Where the code at an address of the running program now lies: nowhere, if its line has gone. */
  moved(address: number): number[];
}

interface EditorProps {
  /** What is running, if its source is known. With no `entry`, as for a listing, it can only be read. */
  program: (Pick<DebugInfo, "files" | "lines"> & { id: string; entry?: string }) | undefined;
  /** While the machine is stopped. */
  pc: number | undefined;
  /** Set if `pc` is only being looked at. Each new one, and each new moment, brings its line into sight. */
  visit: object | undefined;
  moment: unknown;
  /** Where a step back would go. Opening a file takes over a frame, so that one is opened beforehand. */
  earlierPc: number | undefined;
  breakpoints: ReadonlySet<number>;
  ran(address: number): boolean;
  onToggleBreakpoint(address: number): void;
  onCursor(address: number | undefined): void;
  onRun(build: Build): Promise<void>;
}

/** An edited game has an id of its own, so that it shares no saves or scores with ours. */
const EDITED = "-edited";
const NO_FILES: Files = {};
const NO_DIAGNOSTICS = [] as const;

/** The Source tab of the debugger: shows where the program is, and lets it be changed. */
export function Editor(props: EditorProps) {
  const { program, pc, breakpoints, ran, onToggleBreakpoint, onCursor } = props;
  const runningId = program?.entry === undefined ? undefined : program.id.replace(new RegExp(`${EDITED}$`), "");
  const listing = runningId === undefined ? program : undefined;
  useEffect(() => void workspace.follow(runningId, listing !== undefined), [runningId, listing?.files]);

  const project = workspace.project.value;
  const files = project?.files ?? listing?.files ?? NO_FILES;
  const file = workspace.file.value in files ? workspace.file.value : Object.keys(files)[0];
  const running = project?.id === runningId ? program : undefined;
  const map = useMemo(() => new SourceMap(running, files), [running?.lines, files]);
  const assembly = workspace.assembly.value;
  const diagnostics = useMemo(() => assembly?.diagnostics.filter((each) => each.file === file) ?? [], [assembly, file]);

  const current = pc === undefined ? undefined : map.placeOf(pc);
  // A new program rests at its first instruction for a moment. Going there would lose the user's place.
  // A run is under way until it first stops, which may be after the next has been asked for.
  const [runs, setRuns] = useState(0);
  useLayoutEffect(() => {
    if (current && runs === 0) workspace.goTo(current);
  }, [pc, props.visit, props.moment, running?.lines, runs]);

  const marked = [
    ...[...breakpoints].flatMap((address) => map.placeOf(address) ?? []),
    ...workspace.waitingBreakpoints.value,
  ];
  async function run(): Promise<void> {
    const built = project && (await build(project, running));
    if (!built) return;
    setRuns((count) => count + 1);
    await props.onRun(built).finally(() => setRuns((count) => count - 1));
  }
  useRunKey(run);
  if (file === undefined) return <Welcome />;

  function toggleBreakpoint(clicked: workspace.Place): void {
    const isAt = (place: workspace.Place) => (other: workspace.Place | undefined) =>
      other?.file === place.file && other.line === place.line;
    const place = marked.some(isAt(clicked))
      ? clicked
      : (new SourceMap(assembly ?? running, files).codeFrom(clicked) ?? clicked);
    const set = [...breakpoints].filter((address) => isAt(place)(map.placeOf(address)));
    const addresses = set.length > 0 ? set : map.addressesOf(place);
    for (const address of addresses) onToggleBreakpoint(address);
    const others = workspace.waitingBreakpoints.value.filter((other) => !isAt(place)(other));
    const isNew = addresses.length === 0 && !marked.some(isAt(place));
    workspace.waitingBreakpoints.value = isNew ? [...others, place] : others;
  }

  const earlier = props.earlierPc === undefined ? undefined : map.placeOf(props.earlierPc);
  function viewOf(path: string) {
    const isStandby = path !== file;
    const reveal = isStandby ? earlier : workspace.reveal.value;
    const at = (line: number) => ({ file: path, line });
    const documentKey = `${project?.id} ${path}`;
    return (
      <CodeView
        key={documentKey}
        documentKey={documentKey}
        isStandby={isStandby}
        text={files[path]!}
        readOnly={!project}
        diagnostics={isStandby ? NO_DIAGNOSTICS : diagnostics}
        reveal={reveal?.file === path ? reveal : undefined}
        marks={{
          breakpoints: new Set(marked.filter((place) => place.file === path).map(({ line }) => line)),
          currentLine: current?.file === path ? current.line : undefined,
          isVisit: props.visit !== undefined,
          hasRun: (line) => map.addressesOf(at(line)).some(ran),
        }}
        onChange={(text) => workspace.edit(path, text)}
        onCursor={(line) => onCursor(map.addressesOf(map.codeFrom(at(line)) ?? at(line))[0])}
        onToggleBreakpoint={(line) => toggleBreakpoint(at(line))}
        onFollowSymbol={(name, line) => {
          const place = findDefinition(name, files, at(line));
          if (place) workspace.goTo({ ...place, focus: true });
        }}
        describeSymbol={(name, line) => describeSymbol(name, files, at(line), assembly?.symbols ?? [])}
      />
    );
  }

  return (
    <div class="editor">
      {project && <Toolbar onRun={run} />}
      {/* A view that moved in the page would lose its scroll, so the order is fixed. */}
      <div class="editor-files">{[...new Set([file, earlier?.file ?? file])].sort().map(viewOf)}</div>
      {project && (
        <Problems
          isRunning={Object.entries(running?.files ?? { "": "" }).every(([path, text]) => files[path] === text)}
        />
      )}
    </div>
  );
}

async function build(project: Project, running: EditorProps["program"]): Promise<Build | undefined> {
  const assembly = await workspace.assembleCleanly(project);
  if (!assembly) return undefined;
  const { id, title, machine, entry } = project;
  const { origin, bytes, exports, symbols, lines, files } = assembly;
  const [before, after] = [new SourceMap(running, project.files), new SourceMap(assembly, files)];
  const addressesOf = (place: workspace.Place) => after.addressesOf(after.codeFrom(place) ?? place);
  function moved(old: number): number[] {
    const place = before.placeOf(old);
    if (place) return addressesOf(place);
    // What lies outside the program, such as CP/M's entry, stays where it is.
    return running?.lines.every(({ address, size }) => old < address || old >= address + size) ? [old] : [];
  }
  const newBreakpoints = workspace.waitingBreakpoints.value.flatMap(addressesOf);
  workspace.waitingBreakpoints.value = [];
  const name = findBundled(id) && isEdited(project) ? { id: id + EDITED, title: `${title} (edited)` } : { id, title };
  return { ...name, machine, entry, origin, bytes, exports, symbols, lines, files, newBreakpoints, moved };
}

function useRunKey(run: () => unknown): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const withModifier = (event.ctrlKey || event.metaKey) && (event.key === "Enter" || event.key === "s");
      if (event.key !== RUN_KEY && !withModifier) return;
      event.preventDefault();
      if (!event.repeat) run();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

function Welcome() {
  const [game] = BUNDLED;
  return (
    <div class="editor editor-welcome">
      <p class="muted">This program came without its source. You can write or change another.</p>
      <div class="row">
        {game && <Button onClick={() => workspace.open(game.id)}>Edit {game.title}</Button>}
        <Button onClick={() => startNew("arcade")}>New arcade program</Button>
        <Button onClick={() => startNew("cpm")}>New CP/M program</Button>
        <Button onClick={pickSources}>Open source files</Button>
      </div>
    </div>
  );
}
