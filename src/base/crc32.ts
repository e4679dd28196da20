import CRC32 from "crc-32";
import { hex } from "./format.ts";

/** The CRC-32 used by zip, written as MAME writes it: eight lower-case hex digits. */
export function crc32(bytes: Uint8Array): string {
  return hex(CRC32.buf(bytes) >>> 0, 8).toLowerCase();
}
