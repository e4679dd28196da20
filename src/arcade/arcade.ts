import { grouped } from "../base/format.ts";
import { Problem } from "../base/problem.ts";
import { Cpu, type CpuOptions } from "../engine/cpu.ts";
import type { Machine, Snapshot } from "../machine/machine.ts";
import { type Beam, beamAt, CYCLES_AFTER_MID_SCREEN, CYCLES_PER_FRAME, frameEnd, framesAt } from "./beam.ts";
import { deviceAt, isActive, Latch, readSource, wiringOf } from "./circuits.ts";
import { colourCells } from "./colour.ts";
import {
  type Control,
  type Game,
  type PortMap,
  type Program,
  type Sink,
  SOUND_LATCHES,
  type SoundLatch,
  type SoundLine,
  type Source,
} from "./game.ts";
import { invaders } from "./games/invaders.ts";
import { RAM, RAM_END, ROM_END, ramOf, VIDEO_RAM } from "./memory-map.ts";
import { Panel } from "./panel.ts";
import { PatchedRom } from "./patched-rom.ts";
import { type Frame, pixelSource } from "./screen.ts";

export type ArcadeInput =
  | { readonly control: Control; readonly pressed: boolean }
  | { readonly switch: string; readonly setting: string }
  | { readonly reset: true };

export type ArcadeOptions = Pick<CpuOptions, "engine" | "undocumented" | "patience">;

export interface SoundEdge {
  readonly cycle: number;
  readonly line: SoundLine;
  readonly on: boolean;
}

const WATCHDOG_FRAMES = 255;
/** The latches that a snapshot keeps, with the largest value of each. The input ports follow from the panel. */
const SAVED_LATCHES = [
  ["shiftData", 0xffff],
  ["shiftAmount", 7],
  ["watchdog", 0xff],
  ["sound1", 0xff],
  ["sound2", 0xff],
  ["sound3", 0xff],
] as const;

/** The Midway 8080 board with a game on it, just switched on. It advances only when asked. */
export class Arcade implements Machine<ArcadeInput> {
  readonly game: Game;
  readonly cpu: Cpu;
  /** 0x2000 to 0x3FFF, live and for reading. Change it with `poke`. */
  readonly ram: Uint8Array;
  /** Hears that the watchdog is about to reset the CPU. Return true to end the run, just after the reset. */
  onWatchdog: (() => boolean | undefined) | undefined;

  private readonly panel: Panel;
  private readonly rom: PatchedRom;
  private readonly colourProm: Uint8Array | undefined;
  /** Live views of all RAM, colour RAM included. */
  private readonly chips: readonly { start: number; bytes: Uint8Array }[];
  private readonly ramSize: number;
  private soundListener: ((edge: SoundEdge) => void) | undefined;

  /** Without a `game`, the ROM runs on the board of Space Invaders. */
  constructor(
    { rom, game = invaders, colourProm }: Partial<Program> & Pick<Program, "rom">,
    options: ArcadeOptions = {},
  ) {
    if (rom.length > ROM_END) {
      const message = `A ROM of ${grouped(rom.length)} bytes does not fit the board, whose sockets end at 5FFF.`;
      throw new Problem("rom-too-large", message, "Give an image of the address space from 0 to at most 5FFF.");
    }
    const { board } = game;
    this.game = game;
    this.colourProm = colourProm;
    this.cpu = new Cpu({
      ...options,
      wiring: wiringOf(board),
      input: () => board.protection?.[this.cpu.pc] ?? 0,
      output: (port, byte) => this.announce(deviceAt(board.writes, port) as SoundLatch, byte),
    });
    const { memory, latches } = this.cpu;
    this.chips = ramOf(board).map(({ start, size }) => ({ start, bytes: memory.subarray(start, start + size) }));
    this.ramSize = this.chips.reduce((size, { bytes }) => size + bytes.length, 0);
    this.ram = memory.subarray(RAM, RAM_END);
    this.rom = new PatchedRom(this.cpu, rom);
    this.panel = new Panel(game, latches);
    this.reset();
  }

  /** How many frames have ended since power-on. */
  get frame(): number {
    return framesAt(this.cpu.cycles);
  }

  get beam(): Beam {
    return beamAt(this.cpu.cycles);
  }

  /** Runs to the end of this frame, or of several. Returns false if a probe or `onWatchdog` ended the run sooner. */
  runFrames(count = 1): boolean {
    return this.runUntil(frameEnd(this.frame + count));
  }

  /** An interrupt that falls due is requested before this returns, but not yet taken. */
  runUntil(cycle: number): boolean {
    const { cpu } = this;
    let running = true;
    for (let end = frameEnd(this.frame + 1); running && cpu.cycles < cycle; end += CYCLES_PER_FRAME) {
      const middle = end - CYCLES_AFTER_MID_SCREEN;
      if (cpu.cycles < middle) {
        running = cpu.runUntil(Math.min(middle, cycle));
        if (cpu.cycles >= middle) cpu.interrupt(1);
      }
      running &&= cpu.runUntil(Math.min(end, cycle));
      if (cpu.cycles >= end) {
        cpu.interrupt(2);
        if (this.watchdogStops()) running = false;
      }
    }
    return running;
  }

  /** Holds a control down until it is released. One that this game lacks does nothing. */
  press(control: Control): void {
    this.panel.press(control, true);
  }

  release(control: Control): void {
    this.panel.press(control, false);
  }

  get pressed(): Control[] {
    return this.panel.pressed;
  }

  /** Sets one of `game.switches`, as in `setSwitch("Lives", "5")`. */
  setSwitch(name: string, setting: string): void {
    this.panel.set(name, setting);
  }

  /** The setting of each switch, by name. */
  get switches(): Record<string, string> {
    return this.panel.settings;
  }

  /** The reset line. RAM keeps its contents, and the beam its place. */
  reset(): void {
    this.cpu.reset();
    for (const latch of SOUND_LATCHES) this.announce(latch, 0);
    for (const [latch] of SAVED_LATCHES) this.cpu.latches[Latch[latch]] = 0;
    // The shifter keeps its amount inverted, so clearing it leaves 7.
    this.cpu.latches[Latch.shiftAmount] = 7;
  }

  apply(input: ArcadeInput): void {
    if ("control" in input) this.panel.press(input.control, input.pressed);
    else if ("switch" in input) this.setSwitch(input.switch, input.setting);
    else this.reset();
  }

  poke(address: number, value: number): void {
    const home = this.cpu.home(address);
    if (wiringOf(this.game.board).memory!.isRam(home)) this.cpu.write(home, [value]);
    else this.rom.poke(home, value & 0xff);
  }

  /** Whether the picture is turned round for the second player of a cocktail cabinet. */
  get flipped(): boolean {
    return !this.panel.upright && isActive(this.cpu.latches, this.game.screen.flip);
  }

  /** Whether a pixel of the upright picture is lit, counting from the top left. */
  pixel(x: number, y: number): boolean {
    const source = pixelSource(this.game.screen, { x, y }, this.flipped);
    return source !== undefined && ((this.cpu.memory[source.address]! >> source.bit) & 1) === 1;
  }

  /** A copy of what is on the screen, for `drawFrame`. */
  capture(): Frame {
    const { colour } = this.game.screen;
    const frame = { bits: this.cpu.memory.slice(VIDEO_RAM, RAM_END), flipped: this.flipped };
    return colour ? { ...frame, ...colourCells(colour, this.cpu, this.colourProm) } : frame;
  }

  /** Hears each sound line go on or off. A restore is silent: read `sounding` after one. */
  get onSound(): ((edge: SoundEdge) => void) | undefined {
    return this.soundListener;
  }
  set onSound(listener: ((edge: SoundEdge) => void) | undefined) {
    this.soundListener = listener;
    this.cpu.latches[Latch.listening] = listener ? 0xff : 0;
  }

  /** The sound lines that are on now. */
  get sounding(): SoundLine[] {
    const wired = SOUND_LATCHES.flatMap((latch) =>
      (this.game.sounds[latch] ?? []).flatMap((line, bit) => (line ? { line, latch, bit } : [])),
    );
    const on = new Set(wired.filter((wire) => isActive(this.cpu.latches, wire)).map(({ line }) => line));
    if (!wired.some(({ line }) => line === "amplifier")) on.add("amplifier");
    return [...on];
  }

  /** The last two bytes written to the shifter, how far it shifts them, and the byte that it now reads as. */
  get shifter(): { data: number; amount: number; result: number } {
    const { latches } = this.cpu;
    const result = readSource(latches, "shiftResult");
    return { data: latches[Latch.shiftData]!, amount: latches[Latch.shiftAmount]!, result };
  }

  /** Each port that has something on it, with the byte that it holds now. The watchdog's is its count of frames. */
  get ports(): { direction: "in" | "out"; port: number; name: Source | Sink; value: number }[] {
    const { reads, writes } = this.game.board;
    const { latches } = this.cpu;
    const written = (name: Sink) => latches[Latch[name]]! >> (name === "shiftData" ? 8 : 0);
    const list = <Name>(direction: "in" | "out", { ports }: PortMap<Name>, read: (name: Name) => number) =>
      Object.entries(ports).map(([port, name]) => ({ direction, port: Number(port), name, value: read(name) }));
    return [...list("in", reads, (name) => readSource(latches, name)), ...list("out", writes, written)];
  }

  snapshot(): Snapshot {
    const ram = new Uint8Array(this.ramSize);
    let offset = 0;
    for (const { bytes } of this.chips) {
      ram.set(bytes, offset);
      offset += bytes.length;
    }
    const devices: Record<string, number | readonly number[]> = { patches: this.rom.patches };
    for (const [latch] of SAVED_LATCHES) devices[latch] = this.cpu.latches[Latch[latch]]!;
    this.panel.save(devices);
    return { cpu: this.cpu.state, ram, devices };
  }

  restore({ cpu, ram, devices }: Snapshot): void {
    if (ram.length !== this.ramSize || !Array.isArray(devices.patches)) {
      const message = `This snapshot is not of the board of ${this.game.title}.`;
      throw new Problem("wrong-snapshot", message, "Restore it on the machine that it was taken from.");
    }
    let offset = 0;
    for (const { start, bytes } of this.chips) {
      this.cpu.write(start, ram.subarray(offset, offset + bytes.length));
      offset += bytes.length;
    }
    this.rom.patches = devices.patches;
    for (const [latch, mask] of SAVED_LATCHES) this.cpu.latches[Latch[latch]] = Number(devices[latch]) & mask;
    this.panel.restore(devices);
    this.cpu.state = cpu;
  }

  /** Counts a frame against the watchdog, and says whether its bite is to end the run. */
  private watchdogStops(): boolean {
    const { latches } = this.cpu;
    if (++latches[Latch.watchdog]! < WATCHDOG_FRAMES) return false;
    latches[Latch.watchdog] = 0;
    if (!Object.values(this.game.board.writes.ports).includes("watchdog")) return false;
    const stop = this.onWatchdog?.() === true;
    this.reset();
    return stop;
  }

  /** Tells the listener what a byte that is about to reach a sound latch changes. */
  private announce(latch: SoundLatch, byte: number): void {
    const changed = byte ^ this.cpu.latches[Latch[latch]]!;
    this.game.sounds[latch]?.forEach((line, bit) => {
      if (!line || !((changed >> bit) & 1)) return;
      this.soundListener?.({ cycle: this.cpu.cycles, line, on: ((byte >> bit) & 1) === 1 });
    });
  }
}
