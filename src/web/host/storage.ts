import { effect, type Signal, signal } from "@preact/signals";
import * as keyval from "idb-keyval";
import { Problem } from "../../base/problem.ts";
import { report } from "../ui/notices.tsx";

// What is stored here must open in every later release. docs/hosting.md lists the keys.
const DATABASE = "arcade80";
const LAYOUT = "v1";

const store = keyval.createStore(DATABASE, LAYOUT);
const reported = new Set<string>();

function complain(error: unknown): void {
  const problem =
    (error as Error | null)?.name === "QuotaExceededError"
      ? new Problem(
          "storage-full",
          "This browser's storage is full, so your latest changes were not kept.",
          "Free some space, or export what matters to a file. You can carry on meanwhile.",
        )
      : new Problem(
          "storage-blocked",
          "This browser's storage is blocked, so nothing will be kept after you leave.",
          "Allow this site to store data, or export what matters to a file. You can carry on meanwhile.",
        );
  // Once is enough: the automatic save fails every few seconds.
  if (!reported.has(problem.code)) report(problem);
  reported.add(problem.code);
}

async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    complain(error);
    return undefined;
  }
}

async function succeeds(action: () => Promise<void>): Promise<boolean> {
  return (await attempt(() => action().then(() => true))) ?? false;
}

/** Data kept in IndexedDB under keys such as `area/name`. A failure is reported to the user, and never thrown. */
export const storage = {
  get: <T>(key: string) => attempt(() => keyval.get<T>(key, store)),
  set: (key: string, value: unknown) => succeeds(() => keyval.set(key, value, store)),
  /** Reads and writes in one transaction, so that another tab's change is not lost. */
  update: <T>(key: string, change: (old: T | undefined) => T) => succeeds(() => keyval.update(key, change, store)),
  remove: (key: string) => succeeds(() => keyval.del(key, store)),
  async keys(prefix: string): Promise<string[]> {
    const keys = await attempt(() => keyval.keys<string>(store));
    return keys?.filter((key) => key.startsWith(prefix)) ?? [];
  },
};

/** A small JSON preference, kept in localStorage and shared between tabs. */
export function setting<T>(name: string, initial: T): Signal<T> {
  const key = `${DATABASE}/${LAYOUT}/${name}`;
  const read = (): T => {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "null");
      return stored !== null && typeof stored === typeof initial ? stored : initial;
    } catch {
      return initial;
    }
  };
  let known = read();
  const preference = signal(known);
  addEventListener("storage", (event) => {
    if (event.key === key) preference.value = known = read();
  });
  effect(() => {
    if (preference.value === known) return;
    known = preference.value;
    try {
      localStorage.setItem(key, JSON.stringify(known));
    } catch (error) {
      complain(error);
    }
  });
  return preference;
}
