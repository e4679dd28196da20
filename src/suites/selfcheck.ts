import { findBundled } from "../bundled/programs.ts";

export const SELFCHECK_FILE = "selfcheck.com";

/** Our own test program, from `roms/selfcheck/`. */
export const selfcheckProgram = async (): Promise<Uint8Array> => (await findBundled("selfcheck")!.image()).bytes;
