/** Where the values are on every line that differs from a given one only in its digits. */
import { Slot, type State } from "./fields.ts";
import type { Column, Layout } from "./layout.ts";
import { identity, scan, type Token } from "./scan.ts";

const NOT_A_DIGIT = -1;
export const DIGITS = Int8Array.from({ length: 256 }, (_, code) =>
  "0123456789abcdef".indexOf(String.fromCharCode(code).toLowerCase()),
);

/** The byte that two characters spell, with the first of them as the index's low byte. */
const HEX_PAIRS = new Int16Array(0x10000).fill(NOT_A_DIGIT);
const DIGIT_CODES = [...DIGITS.keys()].filter((code) => DIGITS[code] !== NOT_A_DIGIT);
for (const high of DIGIT_CODES) {
  for (const low of DIGIT_CODES) HEX_PAIRS[high | (low << 8)] = (DIGITS[high]! << 4) | DIGITS[low]!;
}

const ZERO = 0x30;

interface Place {
  readonly column: Column;
  readonly start: number;
  readonly end: number;
}

export class Shape {
  /** With the line's end. */
  readonly length: number;
  /** A bit for each column that the line has. */
  readonly columns: number;
  /** Whether it has enough labels to be meant as a state. */
  readonly isStateLike: boolean;
  /** The shape that came next last time, which is the best guess for next time. */
  successor: Shape = this;

  /** For each four bytes: a mask of those that never change, and what they are. */
  private readonly fixed: Int32Array;
  /** Most values are two or four hexadecimal digits. For each of those: its slot, and where it starts. */
  private readonly bytes: Int32Array;
  private readonly words: Int32Array;
  /** Other numbers, and flags that are not a number. */
  private readonly numbers: (Place & { slot: number; sign: number })[] = [];
  private readonly flags: Place[] = [];
  /** Where there are digits that are no number's. They must still be digits, or a line's end could hide there. */
  private readonly spare: Int32Array;

  /** `line` has a character for each byte, its end included. */
  constructor(line: string, layout: Layout) {
    const tokens = tokensOf(line.slice(0, -1), layout);
    const varies = Array.from(line, (character) => DIGITS[character.charCodeAt(0)] !== NOT_A_DIGIT);
    // Labels such as BC are made of digits too.
    for (const { key, keyAt } of tokens) if (keyAt >= 0) varies.fill(false, keyAt, keyAt + key.length);
    const spare = [...varies];
    const [bytes, words]: [number[], number[]] = [[], []];

    this.columns = 0;
    for (const [index, column] of layout.columns.entries()) {
      const token = tokens.find((token) => identity(token) === identity(column));
      if (!token || (column.form === "number" && !/^-?[\da-f]+$/i.test(token.text))) continue;
      this.columns |= 1 << index;
      const { start, text } = token;
      const [end, isNegative] = [start + text.length, text[0] === "-"];
      if (column.form !== "number") {
        this.flags.push({ column, start, end });
        continue;
      }
      const slot = Slot[column.field === "af" ? "a" : column.field];
      const digits = column.radix === 16 && !isNegative ? text.length : 0;
      if (column.field === "af" && digits === 4) bytes.push(Slot.a, start, Slot.f, start + 2);
      else if (column.field !== "af" && (digits === 2 || digits === 4))
        (digits === 2 ? bytes : words).push(slot, start);
      else this.numbers.push({ column, start: start + Number(isNegative), end, slot, sign: isNegative ? -1 : 1 });
      spare.fill(false, start, end);
    }

    this.fixed = new Int32Array(Math.ceil(line.length / 4) * 2);
    for (let at = 0; at < line.length; at++) {
      if (varies[at]) continue;
      this.fixed[(at >> 2) * 2]! |= 0xff << ((at & 3) * 8);
      this.fixed[(at >> 2) * 2 + 1]! |= line.charCodeAt(at) << ((at & 3) * 8);
    }
    this.bytes = Int32Array.from(bytes);
    this.words = Int32Array.from(words);
    this.spare = Int32Array.from([...spare.keys()].filter((at) => spare[at]));
    this.length = line.length;
    this.isStateLike = tokens.filter(({ key }) => key !== "").length >= 3;
  }

  /** Reads the line at `line` into `state`. If it has another shape, returns false, perhaps having changed some slots. */
  read(view: DataView, line: number, state: State): boolean {
    const { fixed, bytes, words, numbers, flags, spare } = this;
    for (let index = 0, at = line; index < fixed.length; index += 2, at += 4) {
      if ((view.getInt32(at, true) & fixed[index]!) !== fixed[index + 1]) return false;
    }
    // Anything but a digit makes this negative.
    let seen = 0;
    for (let index = 0; index < bytes.length; index += 2) {
      const byte = HEX_PAIRS[view.getUint16(line + bytes[index + 1]!, true)]!;
      state[bytes[index]!] = byte;
      seen |= byte;
    }
    for (let index = 0; index < words.length; index += 2) {
      const digits = view.getInt32(line + words[index + 1]!, true);
      const word = (HEX_PAIRS[digits & 0xffff]! << 8) | HEX_PAIRS[digits >>> 16]!;
      state[words[index]!] = word;
      seen |= word;
    }
    for (let index = 0; index < spare.length; index++) seen |= DIGITS[view.getUint8(line + spare[index]!)]!;
    for (let index = 0; index < numbers.length; index++) {
      const { column, start, end, slot, sign } = numbers[index]!;
      const { radix } = column;
      let value = 0;
      for (let at = line + start; at < line + end; at++) {
        const digit = DIGITS[view.getUint8(at)]!;
        value = value * radix + digit;
        seen |= digit;
      }
      state[slot] = column.field === "af" ? Math.floor((sign * value) / 256) : sign * value;
      if (column.field === "af") state[Slot.f] = value & 0xff;
    }
    for (let index = 0; index < flags.length; index++) {
      const { column, start, end } = flags[index]!;
      state[Slot.f] = (state[Slot.f]! & ~column.flags) | flagsAt(view, line + start, line + end, column);
    }
    return seen >= 0;
  }
}

function flagsAt(view: DataView, start: number, end: number, { form, bits, flags }: Column): number {
  if (form === "bit" && end - start === "false".length) return 0;
  let set = 0;
  for (let at = start; at < end; at++) {
    const byte = view.getUint8(at);
    if (byte !== ZERO) set |= form === "bit" ? flags : bits![form === "letters" ? byte : at - start]!;
  }
  return set;
}

/** Console text with no line end runs into the first label, as in `CPU IS OPERATIONALPC: 0007`. */
function tokensOf(line: string, { header, columns }: Layout): Token[] {
  const tokens = scan(line, header);
  if (header) return tokens;
  for (const { name, key } of columns) {
    if (!/^\w+$/.test(key) || tokens.some((token) => token.name === name)) continue;
    for (const { index } of line.matchAll(new RegExp(`${key}\\W`, "gi"))) {
      const parted = scan(" ".repeat(index) + line.slice(index));
      const lostNone = tokens.every((old) => old.key === "" || parted.some((token) => token.name === old.name));
      if (lostNone && parted.some((token) => token.name === name && token.keyAt === index)) return parted;
    }
  }
  return tokens;
}
