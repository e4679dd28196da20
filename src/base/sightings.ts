/** How often each kind of thing has been seen, and its first case. */
export class Sightings<Kind> extends Map<Kind, { count: number; line: number; detail: string }> {
  onFirst: (() => void) | undefined;

  add(kind: Kind, line: number, detail = ""): number {
    if (!this.has(kind)) this.set(kind, { count: 0, line, detail }).onFirst?.();
    return ++this.get(kind)!.count;
  }
}
