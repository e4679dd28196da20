/** Each flag's bit in the flag byte, which PUSH PSW stores as `S Z 0 AC 0 P 1 CY`. */
export const FLAG_BITS = { s: 7, z: 6, ac: 4, p: 2, cy: 0 } as const;

export type Flag = keyof typeof FLAG_BITS;

/** The bit of the flag byte that is always 1. */
export const FLAGS_ALWAYS_SET = 0x02;

export const BYTE_REGISTERS = ["a", "f", "b", "c", "d", "e", "h", "l"] as const;
export const REGISTERS = [...BYTE_REGISTERS, "sp", "pc"] as const;

export const PAIRS = ["bc", "de", "hl"] as const;

export type Pair = (typeof PAIRS)[number];
export type Register = (typeof REGISTERS)[number];

/** `f` is the flag byte. */
export type Registers = Record<Register, number>;

/** All that the chip remembers, and how long it has run. */
export interface CpuState extends Registers {
  /** The interrupt enable flip-flop. */
  inte: boolean;
  /** The last instruction was EI, so one more runs before any interrupt. */
  afterEi: boolean;
  halted: boolean;
  /** The number of the RST that a device is waiting to put on the bus. */
  request: number | null;
  cycles: number;
  instructions: number;
}
