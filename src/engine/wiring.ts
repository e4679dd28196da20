import type { Value } from "../cpu/value.ts";

/**
 * What is soldered to the CPU. The engines build it into their code, so it must never change.
 * CPUs that are given the same object share one interpreter.
 */
export interface Wiring {
  /** Without a map, all 64 KB are RAM. */
  readonly memory?: MemoryMap;
  /** The circuit on a port. A port with none is left to the host's `input` or `output`, which is slower. */
  inputCircuit?(port: number): InputCircuit | undefined;
  outputCircuit?(port: number): OutputCircuit | undefined;
}

export interface MemoryMap {
  /** The address that this one mirrors, or itself. */
  home(address: number): number;
  /** Whether writes reach a home address. */
  isRam(home: number): boolean;
}

/** The circuits' state: 16 words of 32 bits. The host sees the same words as `Cpu.latches`. */
export interface Latches {
  get(latch: number): Value;
  set(latch: number, value: Value): void;
}

/** Gives the byte that the port reads as, using the operations of `cpu/value.ts`. */
export type InputCircuit = (latches: Pick<Latches, "get">) => Value;

export interface OutputCircuit {
  write(latches: Latches, byte: Value): void;
  /** Where this is not 0, the host's `output` hears of the write too, just before the latches change. */
  tellHostIf?(latches: Pick<Latches, "get">, byte: Value): Value;
}
