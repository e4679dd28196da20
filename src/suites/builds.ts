import { crc32 } from "../base/crc32.ts";

/** What is known of one file. It names, measures progress and explains; it has no say in a verdict. */
interface Build {
  readonly name: string;
  /** How long it runs, for those long enough to want a progress bar. */
  readonly cycles?: number;
  /** Why a correct 8080 does not pass it. */
  readonly fault?: string;
}

const EXERCISER_CYCLES = 23_803_381_171;
const MICROCOSM = "Microcosm's 8080/8085 CPU diagnostic";

const BUILDS: Readonly<Record<string, Build>> = {
  d7637779: { name: MICROCOSM },
  ce4cfbfa: { name: MICROCOSM },
  "298d02dc": { name: MICROCOSM },
  "913924b6": {
    name: MICROCOSM,
    fault: "Its stack overlaps its data, so it overwrites values that it goes on to check. Use TST8080.COM instead.",
  },
  c375eae8: {
    name: MICROCOSM,
    fault: "It was assembled for address 0, but CP/M loads programs at 0100H. Use TST8080.COM instead.",
  },
  "295caf8f": { name: "The exerciser's preliminary tests" },
  b4207450: { name: "SuperSoft's Diagnostics II CPU test", cycles: 255_653_383 },
  "6aac0e38": { name: "The 8080 instruction exerciser", cycles: EXERCISER_CYCLES },
  "733c54c7": { name: "The 8080 instruction exerciser", cycles: EXERCISER_CYCLES },
  "0d03c052": { name: "The 8080 instruction exerciser, with the KR580VM80A's CRCs", cycles: EXERCISER_CYCLES },
  d35c5a2f: { name: "The 8080 instruction exerciser, without CRCs", cycles: EXERCISER_CYCLES },
};

export const identifyBuild = (program: Uint8Array): Build | undefined => BUILDS[crc32(program)];
