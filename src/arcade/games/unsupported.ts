import { gameOf } from "./index.ts";

export function needsOf(id: string): string | undefined {
  return gameOf(id) ? undefined : "its own ports and controls";
}
