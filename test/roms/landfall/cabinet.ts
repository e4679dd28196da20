import { Arcade } from "../../../src/arcade/arcade.ts";
import type { Control, SoundLine } from "../../../src/arcade/game.ts";
import { VIDEO_RAM } from "../../../src/arcade/memory-map.ts";
import { loadBundledProgram } from "../../../src/bundled/arcade.ts";
import { findBundled } from "../../../src/bundled/programs.ts";

export const WIDTH = 224;
const GLYPH_WIDTH = 7;
const JOYSTICK = ["p1Left", "p1Right", "p1Fire"] as const;

/** A symbol of the source, in any letter case, or an address. */
type Place = string | number;

/** An edition on the emulated board. As in its source, y counts up from the bottom of the screen. */
export class Cabinet {
  /** Each sound as it starts. */
  readonly sounds: { frame: number; line: SoundLine }[] = [];
  /** Runs before every frame. */
  eachFrame = () => {};
  readonly arcade: Arcade;
  private readonly symbols: Map<string, number>;

  constructor({ arcade, symbols }: Awaited<ReturnType<typeof switchOn>>) {
    this.arcade = arcade;
    this.symbols = symbols;
    arcade.onSound = ({ line, on }) => {
      if (on) this.sounds.push({ frame: arcade.frame + 1, line });
    };
  }

  get frame() {
    return this.arcade.frame;
  }

  at(place: Place): number {
    if (typeof place === "number") return place;
    const value = this.symbols.get(place) ?? this.symbols.get(place.toLowerCase());
    if (value === undefined) throw new Error(`The source has no symbol ${place}`);
    return value;
  }

  byte(place: Place, offset = 0) {
    return this.arcade.cpu.memory[this.at(place) + offset]!;
  }

  bytes(place: Place, length: number, offset = 0) {
    const start = this.at(place) + offset;
    const { memory } = this.arcade.cpu;
    const bytes = [];
    for (let index = 0; index < length; index++) bytes.push(memory[start + index]!);
    return bytes;
  }

  poke(place: Place, ...bytes: number[]) {
    for (const [offset, byte] of bytes.entries()) this.arcade.poke(this.at(place) + offset, byte);
  }

  run(frames = 1) {
    for (let frame = 0; frame < frames; frame++) {
      this.eachFrame();
      this.arcade.runFrames();
    }
  }

  /** Runs until something is so, and gives the frames that it took. */
  until(done: () => unknown, limit = 3000) {
    for (let frames = 0; frames <= limit; frames++, this.run()) if (done()) return frames;
    throw new Error(`After ${limit} frames, still not: ${done}`);
  }

  /** What `look` sees after each of so many frames. */
  watch<T>(frames: number, look: () => T): T[] {
    return Array.from({ length: frames }, () => {
      this.run();
      return look();
    });
  }

  /** Holds these of the first player's controls, and lets go of the others. */
  hold(...controls: Control[]) {
    for (const control of JOYSTICK) this.arcade.apply({ control, pressed: controls.includes(control) });
  }

  tap(control: Control) {
    this.arcade.press(control);
    this.run();
    this.arcade.release(control);
  }

  heard(line: SoundLine) {
    return this.sounds.filter((sound) => sound.line === line).length;
  }

  /** The eight pixels from (x, y) upwards, with the lowest in bit 0. */
  column(x: number, y: number) {
    if (x < 0 || x >= WIDTH) return 0;
    const { memory } = this.arcade.cpu;
    const address = VIDEO_RAM + x * 32 + (y >> 3);
    return ((memory[address]! | (y < 248 ? memory[address + 1]! << 8 : 0)) >> (y & 7)) & 0xff;
  }

  lit(x: number, y: number) {
    return (this.column(x, y) & 1) === 1;
  }

  /** How many pixels of a box are lit. */
  count(x: number, y: number, width: number, height: number) {
    let lit = 0;
    for (let dx = 0; dx < width; dx++) for (let dy = 0; dy < height; dy++) if (this.lit(x + dx, y + dy)) lit++;
    return lit;
  }

  /** Whether exactly these columns stand at a position. */
  shows(columns: number[], x: number, y: number) {
    return columns.every((byte, dx) => this.column(x + dx, y) === byte);
  }

  /** Reads the text at a height, with one space for each gap. */
  text(y: number, from = 0, to = WIDTH) {
    const font = Array.from({ length: 58 }, (_, index) => this.bytes("Font", GLYPH_WIDTH, (index + 1) * GLYPH_WIDTH));
    let text = "";
    for (let x = from; x < to; ) {
      const index = font.findIndex((glyph) => this.shows(glyph, x, y));
      text += index < 0 ? " " : String.fromCharCode(33 + index);
      x += index < 0 ? 1 : GLYPH_WIDTH;
    }
    return text.replace(/ +/g, " ").trim();
  }
}

/** What a `Cabinet` is made from: the edition with this id, just switched on. */
export async function switchOn(id: string) {
  const bundled = findBundled(id)!;
  const { symbols } = await bundled.source();
  return {
    arcade: new Arcade(await loadBundledProgram(bundled)),
    symbols: new Map(symbols.flatMap(({ name, value }) => [name, name.toLowerCase()].map((key) => [key, value]))),
  };
}
