import { createHash } from "node:crypto";
import CRC32 from "crc-32";
import { SETS } from "../../src/arcade/catalogue.ts";

/** The same meaningless bytes for the same seed. */
export function madeUpBytes(seed: string, size: number): Uint8Array {
  return new Uint8Array(createHash("shake256", { outputLength: size }).update(seed).digest());
}

/** Meaningless bytes whose last four are chosen to give a checksum, by running the CRC's register backwards. */
function withCrc(crc: string, size: number): Uint8Array {
  const bytes = madeUpBytes(crc, size);
  let register = ~Number.parseInt(crc, 16);
  for (let bit = 0; bit < 32; bit++) register = register < 0 ? ((register ^ 0xedb88320) << 1) | 1 : register << 1;
  new DataView(bytes.buffer).setInt32(size - 4, register ^ ~CRC32.buf(bytes.subarray(0, -4)), true);
  return bytes;
}

/** Stand-ins for a set's chips, by name. They have the real checksums and none of the real contents. */
export function madeUpSet(id: string): Record<string, Uint8Array> {
  const { chips } = SETS.find((set) => set.id === id)!;
  return Object.fromEntries(chips.flatMap(({ name, size, crc }) => (crc ? [[name, withCrc(crc, size)]] : [])));
}
