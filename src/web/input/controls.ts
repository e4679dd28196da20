/** Joins keys, gamepads and fingers into one set of held actions. The cabinet's controls go straight to the worker. */
import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { current } from "../session/game.ts";
import { onEachDisplayFrame } from "../session/pacer.ts";
import { worker } from "../session/worker.ts";
import { type Action, actionOf, type Command, isControl } from "./actions.ts";
import { readPads } from "./gamepads.ts";

export const held = signal<ReadonlySet<Action>>(new Set());

const holders = new Map<string, readonly Action[]>();
let onPress: ((action: Action) => void) | undefined;

/** Says what one key, pad or finger holds now. An action is down while anything holds it. */
export function hold(holder: string, actions: readonly Action[]): void {
  if (String(holders.get(holder) ?? "") === String(actions)) return;
  if (actions.length > 0) holders.set(holder, actions);
  else holders.delete(holder);

  const [before, now] = [held.peek(), new Set([...holders.values()].flat())];
  held.value = now;
  for (const action of new Set([...before, ...now])) {
    if (before.has(action) === now.has(action) || !current.peek()) continue;
    if (isControl(action)) void worker.press(action, now.has(action));
    if (now.has(action)) onPress?.(action);
  }
}

function releaseAll(): void {
  for (const holder of [...holders.keys()]) hold(holder, []);
}

// A new session knows nothing of the keys that are down already.
effect(() => {
  if (current.value) for (const action of held.peek()) if (isControl(action)) void worker.press(action, true);
});

const inDialog = (): boolean => document.querySelector("dialog[open]") !== null;

/** Whether the focused element has its own use for a key. */
function isTaken({ target, code }: KeyboardEvent): boolean {
  const matches = (selector: string) => target instanceof Element && target.matches(selector);
  if (matches("input[type=range]")) return /^(Arrow|Page|Home|End)/.test(code);
  if (matches("button, a, summary")) return /^(Space|Enter|NumpadEnter)$/.test(code);
  return matches("input, select, textarea, [contenteditable]");
}

const REPEATING: readonly Command[] = ["nextFrame", "previousFrame"];

function onKeyDown(event: KeyboardEvent): void {
  const action = actionOf("key", event.code) ?? actionOf("key", event.code.replace("NumpadEnter", "Enter"));
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !hasModifierBound());
  if (!action || isChord || event.defaultPrevented || isTaken(event) || inDialog()) return;
  event.preventDefault();
  if (!event.repeat) hold(event.code, [action]);
  else if (REPEATING.includes(action as Command)) onPress?.(action);
}

/** Whether Ctrl or Alt is a button here, as it is in MAME, rather than part of the browser's shortcuts. */
const hasModifierBound = (): boolean =>
  ["ControlLeft", "ControlRight", "AltLeft", "AltRight"].some((code) => actionOf("key", code));

function pollPads(): void {
  const pads = readPads();
  const idle = inDialog();
  for (let index = 0; index < 4; index++) {
    const actions = (idle ? [] : (pads[index] ?? [])).flatMap((source) => actionOf("pad", source) ?? []);
    hold(`pad ${index}`, index % 2 ? actions.map((action) => action.replace("p1", "p2") as Action) : actions);
  }
}

/** Listens to the keyboard and the gamepads while `enabled`. `pressed` hears of each action as it goes down. */
export function useControls(pressed: (action: Action) => void, enabled = true): void {
  useEffect(() => {
    if (!enabled) return;
    const stop = new AbortController();
    onPress = pressed;
    addEventListener("keydown", onKeyDown, stop);
    // macOS sends no keyup for keys let go while Command is down.
    addEventListener("keyup", ({ code, key }) => (key === "Meta" ? releaseAll() : hold(code, [])), stop);
    addEventListener("blur", releaseAll, stop);
    document.addEventListener("visibilitychange", releaseAll, stop);
    onEachDisplayFrame(pollPads, stop.signal);
    return () => {
      stop.abort();
      releaseAll();
    };
  }, [pressed, enabled]);
}
