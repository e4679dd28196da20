/** The bytes of the WebAssembly instructions that we use. */
import type { Operator, RealOperator, Width } from "../../cpu/value.ts";

export const OPERATORS: Record<Operator, number> = {
  equal: 0x46,
  less: 0x48,
  add: 0x6a,
  sub: 0x6b,
  times: 0x6c,
  div: 0x6e,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shr: 0x76,
};
/** With how many of the operands, from the first, are in floating point. */
export const REAL_OPERATORS: Record<RealOperator, [reals: number, ...code: number[]]> = {
  equal: [2, 0x61],
  less: [2, 0x63],
  atMost: [2, 0x65],
  floor: [1, 0x9c],
  trunc: [1, 0x9d],
  add: [2, 0xa0],
  sub: [2, 0xa1],
  times: [2, 0xa2],
  div: [2, 0xa3],
  choose: [2, 0x1b],
  load: [0, 0x2b, 0, 0],
  power: [0, 0xad, 0x42, 52, 0x86, 0xbf], // shifts it into the exponent
};
/** By way of 64 bits, so that it wraps. */
export const INTEGER_OF_REAL = [0xfc, 0x06, 0xa7];
export const LOADS: Record<Width, number> = { 1: 0x2d, 2: 0x2f, 4: 0x28 };
export const STORES: Record<Width, number> = { 1: 0x3a, 2: 0x3b, 4: 0x36 };

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  returnCallIndirect: 0x13,
  localGet: 0x20,
  localSet: 0x21,
  const: 0x41,
  realConst: 0x44,
  isZero: 0x45,
  realOfInteger: 0xb7,
  bitsOfFloat: 0xbc,
  floatOfBits: 0xbe,
} as const;
export const NO_RESULT = 0x40;
