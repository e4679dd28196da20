/** A disassembly is there to be edited, so its first line tells whether it still is as it was written. */
import { crc32 } from "../../base/crc32.ts";

export const sealed = (source: string): string =>
  `; arcade80 disasm replaces this file only until it is edited (CRC ${crc32(Buffer.from(source))}).\n${source}`;

export const isSealed = (text: string): boolean => text === sealed(text.slice(text.indexOf("\n") + 1));
