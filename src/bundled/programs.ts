import assembled from "virtual:assembled";
import type { DebugInfo } from "../asm/debug-info.ts";
import { CATALOGUE, type Entry } from "./catalogue.ts";

export interface BundledImage {
  readonly origin: number;
  /** From the lowest address to the highest, with zeros in the gaps. */
  readonly bytes: Uint8Array;
  /** The addresses that the source names with PUBLIC. */
  readonly exports: Readonly<Record<string, number>>;
}

interface BundledSource extends DebugInfo {
  /** Which of `files` includes the others. */
  readonly entry: string;
}

/** One of our own programs. Nothing of it is downloaded until it is asked for. */
export interface Bundled extends Entry {
  image(): Promise<BundledImage>;
  source(): Promise<BundledSource>;
}

export const BUNDLED: readonly Bundled[] = CATALOGUE.map((program) => ({
  ...program,
  async image() {
    const { base64, ...rest } = (await assembled[program.id]!.image()).default;
    return { ...rest, bytes: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)) };
  },
  source: async () => ({ ...(await assembled[program.id]!.source()).default, entry: program.entry }),
}));

export const findBundled = (id: string): Bundled | undefined => BUNDLED.find((program) => program.id === id);
