/** Bytes inside a JSON file. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { crc32 } from "../../base/crc32.ts";

export interface Packed {
  readonly size: number;
  readonly crc32: string;
  /** Raw DEFLATE, then Base64. */
  readonly data: string;
}

export function pack(bytes: Uint8Array): Packed {
  return { size: bytes.length, crc32: crc32(bytes), data: btoa(strFromU8(deflateSync(bytes), true)) };
}

/** Undefined if the data is damaged. */
export function unpack(packed: Packed): Uint8Array | undefined {
  try {
    const bytes = inflateSync(strToU8(atob(packed.data), true), { out: new Uint8Array(packed.size) });
    return crc32(bytes) === packed.crc32 ? bytes : undefined;
  } catch {
    return undefined;
  }
}
