/** What can wait until the user pauses between moves. */
import { view } from "../shell/router.ts";
import { keepForReload } from "./open.ts";
import { refresh, remote, report, subject } from "./state.ts";

export async function catchUp(isIdle: () => boolean): Promise<void> {
  const shown = subject.peek();
  const isHere = () => view.peek() === "debug";
  if (!shown) return;
  // A game has its automatic save.
  const visit = shown.cpm && { ...shown.cpm, key: shown.key, prepare: await remote.events() };
  if (isHere()) keepForReload(visit && { ...visit, cycle: report.peek()!.cpu.cycles });
  for (let afresh = true; isHere() && isIdle(); afresh = false) {
    if (await remote.traceCalls(afresh)) return refresh();
  }
}
