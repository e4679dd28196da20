import type { Breakpoint } from "./breakpoints.ts";
import type { Search } from "./search.ts";

export type ForwardMove =
  | "step"
  | "stepOver"
  | "stepOut"
  | "continue"
  | "nextLine"
  | "nextFrame"
  | "nextInterrupt"
  | { readonly address: number }
  /** These two go to a moment, past or future, whatever breakpoints lie on the way. */
  | { readonly instruction: number }
  | { readonly cycle: number };

export type BackwardMove =
  "stepBack" | "stepBackOver" | "stepBackOut" | "reverseContinue" | { readonly lastWriteTo: number };

/** Anything that the debugger can be asked to do with time. It is plain data. */
export type Move = ForwardMove | BackwardMove;

const BACKWARD: readonly Move[] = ["stepBack", "stepBackOver", "stepBackOut", "reverseContinue"];
export const isBackward = (move: Move): move is BackwardMove =>
  typeof move === "string" ? BACKWARD.includes(move) : "lastWriteTo" in move;

/** Why a move ended. At a breakpoint or a write, the instruction responsible is at `pc` and has yet to run. */
export type Stop =
  | { readonly reason: "arrived" }
  | { readonly reason: "breakpoint"; readonly breakpoint: Breakpoint; readonly address: number; readonly value: number }
  | { readonly reason: "written" | "edited"; readonly address: number; readonly value: number }
  /** Nothing has written the byte, and the machine has not moved. */
  | { readonly reason: "unwritten"; readonly address: number }
  /** There is no more past. */
  | { readonly reason: "start" }
  /** A CP/M program has ended, or is waiting for a key. */
  | { readonly reason: "blocked" }
  /** The cycles allowed are spent. */
  | { readonly reason: "limit" };

/** A move under way, made in slices so that a host can draw, show progress and give up between them. */
export interface Journey {
  /** Runs or searches about this many cycles. After `limit` or `blocked` it may be called again. */
  advance(cycles: number): Stop;
  /** From 0 to 1, if the length of the way is known. */
  readonly progress: number | undefined;
  /** A search that a forward move needs before it can start. `advance` completes it, if the host has not. */
  readonly groundwork?: Search<void> | undefined;
}
