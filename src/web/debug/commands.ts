/** Everything that a key or a toolbar button does. */
import {
  ArrowDownToDot,
  ArrowUpFromDot,
  CornerLeftUp,
  type LucideIcon,
  RedoDot,
  Rewind,
  StepBack,
  TextCursor,
  UndoDot,
} from "lucide-preact";
import type { Move } from "../../debug/moves.ts";
import { toggleBreakpoint } from "./notes.ts";
import { cursor } from "./state.ts";
import { activity, go, pause } from "./transport.ts";

export interface Command {
  readonly label: string;
  readonly key: string;
  /** What its button shows: an icon, or a word. */
  readonly face?: LucideIcon | string;
  run(): unknown;
}

const moving = (label: string, key: string, face: Command["face"], move: Move): Command => ({
  label,
  key,
  face,
  run: () => go(move),
});

const atCursor = (act: (address: number) => unknown) => () => cursor.peek() !== undefined && act(cursor.peek()!);

export const RUN: Command = {
  label: "Continue or pause",
  key: "F5",
  run: () => (activity.peek() ? pause() : go("continue")),
};

export const BACKWARDS = [
  moving("Reverse continue", "Shift+F5", Rewind, "reverseContinue"),
  moving("Step back to the caller", "Shift+F8", CornerLeftUp, "stepBackOut"),
  moving("Step back over", "Shift+F10", UndoDot, "stepBackOver"),
  moving("Step back", "F8", StepBack, "stepBack"),
];

export const FORWARDS = [
  moving("Step in", "F11", ArrowDownToDot, "step"),
  moving("Step over", "F10", RedoDot, "stepOver"),
  moving("Step out", "Shift+F11", ArrowUpFromDot, "stepOut"),
  { label: "Run to the cursor", key: "F4", face: TextCursor, run: atCursor((address) => go({ address })) },
];

export const WITH_THE_BEAM = [
  moving("Run to the next line", "Shift+F6", "Line", "nextLine"),
  moving("Run to the next frame", "F6", "Frame", "nextFrame"),
  moving("Run to the next interrupt", "Shift+F4", "Interrupt", "nextInterrupt"),
];

const TOGGLE: Command = { label: "Set or clear a breakpoint", key: "F9", run: atCursor(toggleBreakpoint) };

export const commandsFor = (hasBeam: boolean): Command[] => [
  RUN,
  TOGGLE,
  ...FORWARDS,
  ...BACKWARDS,
  ...(hasBeam ? WITH_THE_BEAM : []),
];
