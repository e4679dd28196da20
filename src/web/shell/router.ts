import { computed, signal } from "@preact/signals";

export const VIEWS = { play: "Play", debug: "Debug", test: "Test" } as const;
export type ViewName = keyof typeof VIEWS;

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

const steps = computed(() => hash.value.split("/").slice(1));

/** Addresses are `#/VIEW/SECTION`, so they need nothing of the server. */
export const view = computed(() => {
  const [name = ""] = steps.value;
  return Object.hasOwn(VIEWS, name) ? (name as ViewName) : "play";
});
export const section = computed(() => steps.value[1] ?? "");

export function addressOf(name: ViewName, part?: string): string {
  return part ? `#/${name}/${part}` : `#/${name}`;
}

export function navigate(name: ViewName, part?: string): void {
  location.hash = addressOf(name, part);
  hash.value = location.hash;
}
