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

/** Places that fill no one slot: the pair AF, and digits that belong to no column. */
const [AF, SPARE] = [-1, -2];
const ZERO = 0x30;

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
  private readonly words: Int32Array;
  /** For each number: its slot, start, digits, radix and sign. */
  private readonly numbers: Int32Array;
  private readonly flags: { column: Column; start: number; end: number }[] = [];

  /** `line` has a character for each byte, its end included. */
  constructor(line: string, layout: Layout) {
    const tokens = tokensOf(line.slice(0, -1), layout);
    const numbers: number[] = [];
    const spare = [...line];
    const mask = new Uint8Array(Math.ceil(line.length / 4) * 4);
    const fixed = new Uint8Array(mask.length);
    for (let at = 0; at < line.length; at++) mask[at] = DIGITS[line.charCodeAt(at)] === NOT_A_DIGIT ? 0xff : 0;

    this.columns = 0;
    for (const [index, column] of layout.columns.entries()) {
      const token = tokens.find((token) => identity(token) === identity(column));
      if (!token || (column.form === "number" && !/^-?[\da-f]+$/i.test(token.text))) continue;
      const { start, text } = token;
      const [end, sign] = [start + text.length, text[0] === "-" ? -1 : 1];
      const slot = column.field === "af" ? AF : Slot[column.field];
      if (column.form === "number")
        numbers.push(slot, start + Number(sign < 0), text.length - Number(sign < 0), column.radix, sign);
      else this.flags.push({ column, start, end });
      if (column.form === "number") spare.fill(" ", start, end);
      this.columns |= 1 << index;
    }
    // Labels such as BC are made of digits too.
    for (const { key, keyAt } of tokens.filter(({ keyAt }) => keyAt >= 0)) {
      mask.fill(0xff, keyAt, keyAt + key.length);
      spare.fill(" ", keyAt, keyAt + key.length);
    }
    for (const { index, 0: digits } of spare.join("").matchAll(/[\da-f]+/gi)) {
      numbers.push(SPARE, index, digits.length, 16, 0);
    }

    for (let at = 0; at < line.length; at++) fixed[at] = line.charCodeAt(at) & mask[at]!;
    const [masks, bytes] = [new DataView(mask.buffer), new DataView(fixed.buffer)];
    this.words = Int32Array.from({ length: mask.length / 2 }, (_, at) =>
      (at & 1 ? bytes : masks).getInt32((at >> 1) * 4, true),
    );
    this.numbers = Int32Array.from(numbers);
    this.length = line.length;
    this.isStateLike = tokens.filter(({ key }) => key !== "").length >= 3;
  }

  /** Reads the line at `line` into `state`. If it has another shape, returns false, perhaps having changed some slots. */
  read(view: DataView, line: number, state: State): boolean {
    const { words, numbers, flags } = this;
    for (let index = 0; index < words.length; index += 2) {
      if ((view.getInt32(line + index * 2, true) & words[index]!) !== words[index + 1]) return false;
    }
    for (let index = 0; index < numbers.length; index += 5) {
      const slot = numbers[index]!;
      const value = numberAt(view, line + numbers[index + 1]!, numbers[index + 2]!, numbers[index + 3]!);
      if (value < 0) return false;
      if (slot >= 0) state[slot] = value * numbers[index + 4]!;
      else if (slot === AF) {
        state[Slot.a] = Math.floor(value / 256);
        state[Slot.f] = value & 0xff;
      }
    }
    for (let index = 0; index < flags.length; index++) {
      const { column, start, end } = flags[index]!;
      state[Slot.f] = (state[Slot.f]! & ~column.flags) | flagsAt(view, line + start, line + end, column);
    }
    return true;
  }
}

/** Negative if the bytes are not all digits. */
function numberAt(view: DataView, start: number, digits: number, radix: number): number {
  if (radix === 16 && digits === 2) return HEX_PAIRS[view.getUint16(start, true)]!;
  if (radix === 16 && digits === 4) {
    return (HEX_PAIRS[view.getUint16(start, true)]! << 8) | HEX_PAIRS[view.getUint16(start + 2, true)]!;
  }
  let value = 0;
  let seen = 0;
  for (let at = start; at < start + digits; at++) {
    const digit = DIGITS[view.getUint8(at)]!;
    seen |= digit;
    value = value * radix + digit;
  }
  return seen < 0 ? NOT_A_DIGIT : value;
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
