/** What tells this tab from the others, and survives a reload. */
const KEY = "arcade80/v1/tab";

function inherited(): { id: string; game?: string } | undefined {
  try {
    const left = sessionStorage.getItem(KEY);
    // It is stored only between pages, or a duplicated tab would share it.
    sessionStorage.removeItem(KEY);
    addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(tab)));
    return JSON.parse(left ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export const tab = inherited() ?? { id: crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36) };
