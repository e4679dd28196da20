import { signal } from "@preact/signals";
import { type Action, bindingsOf } from "./actions.ts";

const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Comma: ",",
  Period: ".",
  Backspace: "Bksp",
};

/** What is printed on the keys of this keyboard, where the browser tells. */
const layout = signal<ReadonlyMap<string, string>>();
const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };
keyboard?.getLayoutMap().then(
  (map) => (layout.value = map),
  () => {},
);

function keyName(code: string): string {
  const printed = code.startsWith("Digit") ? undefined : layout.value?.get(code)?.toUpperCase();
  return printed ?? SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, "");
}

/** The name of the key for an action, or nothing if it has none. */
export const keyFor = (action: Action): string => bindingsOf(action, "key").map(keyName).join(" ");
