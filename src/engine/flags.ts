/**
 * Most flags are overwritten unread, so the engines keep what is cheap to store and derive the flags on demand:
 * - `carry` is CY;
 * - `carries` has AC in bit 4;
 * - `result` is the byte that Z, S and P describe. POP PSW can ask for a mix that no byte has, so bit 8 also
 *   sets S and bit 9 inverts P.
 */
import { FLAG_BITS, FLAGS_ALWAYS_SET, type Flag } from "../cpu/registers.ts";
import { and, bit, byte, entry, not, or, shl, type Value } from "../cpu/value.ts";
import { FLAGS_OF_RESULT, RESULT_OF_FLAGS, SLOT_BITS } from "./layout.ts";

export interface LazyFlags<T = Value> {
  carry: T;
  carries: T;
  result: T;
}

const SIGN = 0x180;
const AC = 1 << FLAG_BITS.ac;
const ZSP = (1 << FLAG_BITS.z) | (1 << FLAG_BITS.s) | (1 << FLAG_BITS.p);

const flagsOfResult = new Uint8Array(SLOT_BITS.result + 1);
const resultOfFlags = new Uint16Array(256);
for (let result = flagsOfResult.length; result--; ) {
  let ones = result >> 9;
  for (let rest = result & 0xff; rest; rest >>= 1) ones += rest & 1;
  const flags =
    (Number((result & SIGN) !== 0) << FLAG_BITS.s) |
    (Number((result & 0xff) === 0) << FLAG_BITS.z) |
    (Number(ones % 2 === 0) << FLAG_BITS.p);
  flagsOfResult[result] = flags | FLAGS_ALWAYS_SET;
  resultOfFlags[flags] = result;
}
for (let flags = 0; flags < 256; flags++) resultOfFlags[flags] = resultOfFlags[flags & ZSP]!;

export function installFlagTables(buffer: ArrayBuffer): void {
  new Uint8Array(buffer, FLAGS_OF_RESULT).set(flagsOfResult);
  new Uint16Array(buffer, RESULT_OF_FLAGS).set(resultOfFlags);
}

function zeroSignParity(result: Value): Value {
  if (typeof result === "number") return flagsOfResult[result]!;
  return entry(FLAGS_OF_RESULT, result, 1, ZSP | FLAGS_ALWAYS_SET);
}

export function readFlag({ carry, carries, result }: LazyFlags, flag: Flag): Value {
  if (flag === "cy") return carry;
  if (flag === "z") return not(byte(result));
  if (flag === "s") return not(not(and(result, SIGN)));
  return bit(flag === "ac" ? carries : zeroSignParity(result), FLAG_BITS[flag]);
}

/** The flag byte. Numbers give a number, so the host uses this too. */
export function packFlags<T extends Value>({ carry, carries, result }: LazyFlags<T>): T {
  return or(or(zeroSignParity(result), and(carries, AC)), carry) as T;
}

export function unpackFlags<T extends Value>(flags: T): LazyFlags<T> {
  const result =
    typeof flags === "number" ? resultOfFlags[flags]! : entry(RESULT_OF_FLAGS, shl(flags, 1), 2, SLOT_BITS.result);
  return { carry: bit(flags, FLAG_BITS.cy), carries: flags, result } as LazyFlags<T>;
}
