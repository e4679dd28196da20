/** The chips on the ports, as circuits that the engines build into their code: IN and OUT never leave WebAssembly. */
import { and, or, shl, shr, sub, xor } from "../cpu/value.ts";
import type { InputCircuit, OutputCircuit, Wiring } from "../engine/wiring.ts";
import type { Board, PortMap, Sink, Source } from "./game.ts";
import { memoryMap } from "./memory-map.ts";

/** Each circuit's place in `Cpu.latches`. */
export const Latch = {
  inputs0: 0,
  inputs1: 1,
  inputs2: 2,
  /** The last two bytes written to the MB14241 shifter, the newer on top. */
  shiftData: 3,
  shiftAmount: 4,
  /** Frames since the watchdog was last fed. */
  watchdog: 5,
  sound1: 6,
  sound2: 7,
  /** All ones while the host listens to the sound latches. No part of the machine's state. */
  listening: 8,
} as const;

const buffer =
  (latch: number): InputCircuit =>
  (latches) =>
    latches.get(latch);

const soundLatch = (latch: number): OutputCircuit => ({
  write: (latches, byte) => latches.set(latch, byte),
  tellHostIf: (latches, byte) => and(latches.get(Latch.listening), xor(latches.get(latch), byte)),
});

const SOURCES: Record<Source, InputCircuit | undefined> = {
  inputs0: buffer(Latch.inputs0),
  inputs1: buffer(Latch.inputs1),
  inputs2: buffer(Latch.inputs2),
  shiftResult: (latches) => shr(latches.get(Latch.shiftData), sub(8, latches.get(Latch.shiftAmount))),
  // It depends on the program counter, which only the host can see.
  protection: undefined,
};

const SINKS: Record<Sink, OutputCircuit> = {
  shiftAmount: { write: (latches, byte) => latches.set(Latch.shiftAmount, and(byte, 7)) },
  shiftData: {
    write: (latches, byte) => latches.set(Latch.shiftData, or(shl(byte, 8), shr(latches.get(Latch.shiftData), 8))),
  },
  watchdog: { write: (latches) => latches.set(Latch.watchdog, 0) },
  sound1: soundLatch(Latch.sound1),
  sound2: soundLatch(Latch.sound2),
};

const NO_SOURCE: InputCircuit = () => 0;
const NO_SINK: OutputCircuit = { write() {} };

/** What answers at a port or its mirror, if anything does. */
export const deviceAt = <Device>({ mask, ports }: PortMap<Device>, port: number): Device | undefined =>
  ports[port & mask];

const wirings = new WeakMap<Board, Wiring>();

export function wiringOf(board: Board): Wiring {
  const wiring = wirings.get(board) ?? {
    memory: memoryMap(board),
    inputCircuit(port) {
      const source = deviceAt(board.reads, port);
      return source ? SOURCES[source] : NO_SOURCE;
    },
    outputCircuit(port) {
      const sink = deviceAt(board.writes, port);
      return sink ? SINKS[sink] : NO_SINK;
    },
  };
  wirings.set(board, wiring);
  return wiring;
}
