/** The chips on the ports, as circuits that the engines build into their code: IN and OUT never leave WebAssembly. */
import { and, bit, onlyIf, or, shl, shr, sub, xor } from "../cpu/value.ts";
import type { InputCircuit, OutputCircuit, Wiring } from "../engine/wiring.ts";
import type { Board, LatchBit, PortMap, Sink, Source } from "./game.ts";
import { memoryMap } from "./memory-map.ts";

/** Each circuit's place in `Cpu.latches`. */
export const Latch = {
  inputs0: 0,
  inputs1: 1,
  inputs2: 2,
  inputs3: 3,
  /** The last two bytes written to the MB14241 shifter, the newer on top. */
  shiftData: 4,
  shiftAmount: 5,
  /** Frames since the watchdog was last fed. */
  watchdog: 6,
  sound1: 7,
  sound2: 8,
  sound3: 9,
  /** All ones while the host listens to the sound latches. No part of the machine's state. */
  listening: 10,
} as const;

/** Whether a line from a sound latch is active. One that is not wired never is. */
export function isActive(latches: Int32Array, line: LatchBit | undefined): boolean {
  return line !== undefined && ((latches[Latch[line.latch]]! >> line.bit) & 1) === (line.activeLow ? 0 : 1);
}

const buffer =
  (latch: number): InputCircuit =>
  (latches) =>
    latches.get(latch);

const soundLatch = (latch: number): OutputCircuit => ({
  write: (latches, byte) => latches.set(latch, byte),
  tellHostIf: (latches, byte) => and(latches.get(Latch.listening), xor(latches.get(latch), byte)),
});

/** Port 1, but with the stick and button of port 2 while the flip line says that it is the second player's turn. */
const inputsByTurn: InputCircuit = (latches) => {
  const [first, second] = [latches.get(Latch.inputs1), latches.get(Latch.inputs2)];
  return xor(first, onlyIf(bit(latches.get(Latch.sound2), 5), and(xor(first, second), 0x70)));
};

const SOURCES: Record<Source, InputCircuit | undefined> = {
  inputs0: buffer(Latch.inputs0),
  inputs1: buffer(Latch.inputs1),
  inputs2: buffer(Latch.inputs2),
  inputs3: buffer(Latch.inputs3),
  inputsByTurn,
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
  sound3: soundLatch(Latch.sound3),
};

/** What a source reads as now. Given numbers, a circuit works out a number. */
export function readSource(latches: Int32Array, source: Source): number {
  return Number(SOURCES[source]?.({ get: (latch) => latches[latch]! }) ?? 0) & 0xff;
}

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
