/** What the debugger draws on the text: breakpoints, the current line, and the lines that have run. */
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { type BlockInfo, Decoration, EditorView, GutterMarker, gutter, lineNumbers } from "@codemirror/view";
import { gutterClasses } from "./gutter.ts";

/** Lines count from 1. */
export interface Marks {
  readonly breakpoints: ReadonlySet<number>;
  readonly currentLine: number | undefined;
  /** Whether that line is only being looked at. */
  readonly isVisit: boolean;
  hasRun(line: number): boolean;
}

export const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setMarks))?.value ?? old,
});

class Mark extends GutterMarker {
  constructor(classes: string) {
    super();
    this.elementClass = classes;
  }

  override eq(other: Mark): boolean {
    return other.elementClass === this.elementClass;
  }
}

const CURRENT_LINE = Decoration.line({ class: "editor-current" });
const VISITED_LINE = Decoration.line({ class: "editor-current editor-visited" });

export function debuggerMarks(toggleBreakpoint: (line: number) => void): Extension {
  const lineOf = (view: EditorView, block: BlockInfo): number => view.state.doc.lineAt(block.from).number;
  const domEventHandlers = {
    // Handling the press keeps the focus in the text.
    mousedown(view: EditorView, block: BlockInfo): boolean {
      toggleBreakpoint(lineOf(view, block));
      return true;
    },
  };
  return [
    marks,
    gutter({
      class: "editor-marks",
      domEventHandlers,
      renderEmptyElements: true,
      lineMarker(view, block) {
        const { breakpoints, hasRun } = view.state.field(marks) ?? {};
        const line = lineOf(view, block);
        return new Mark(gutterClasses(breakpoints?.has(line), hasRun?.(line)));
      },
      lineMarkerChange: ({ startState, state }) => startState.field(marks) !== state.field(marks),
    }),
    lineNumbers({ domEventHandlers }),
    EditorView.decorations.compute([marks, "doc"], (state) => {
      const { currentLine: line, isVisit } = state.field(marks) ?? {};
      return line && line <= state.doc.lines
        ? Decoration.set((isVisit ? VISITED_LINE : CURRENT_LINE).range(state.doc.line(line).from))
        : Decoration.none;
    }),
  ];
}
