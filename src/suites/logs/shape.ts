/** Where the values are on every line that differs from a given one only in its digits. */
import { isPair, isWord, SLOT } from "./fields.ts";
import { CHARACTERS, flagOfLetter, type LogColumn, type LogLayout } from "./layout.ts";
import { type LogToken, scanLine } from "./scan.ts";

export const DIGITS = Int8Array.from(CHARACTERS, (each) => "0123456789abcdef".indexOf(each.toLowerCase()));
/** As the `letters` of a column, for flags that are digits, or words such as `true`. */
const SET_MARKS = Uint8Array.from(CHARACTERS, (each) => (/[1-9ty]/i.test(each) ? 0xff : 0));
const PLACES_OF = { number: /[\da-f]/gi, bit: /^\D|\d/g, digits: /\d/g, letters: /./g };
const bitsOf = <T>(items: readonly T[], test: (item: T) => unknown) =>
  items.reduce((all, item, index) => (test(item) ? all | (1 << index) : all), 0);

/** One value. A pair has a `low` slot too, and each place of a flag sets only its own `parts`. */
function cellOf({ field, form, radix, parts, order, letters = SET_MARKS }: LogColumn, { start, text }: LogToken) {
  const places = Array.from(text.matchAll(PLACES_OF[form]), ({ index }) => start + index);
  const [slot = SLOT.f, low = -1] = (isPair(field) ? [...field] : [field]).map((name) => SLOT[name as "a"]);
  const size = field === "cycles" || text.includes(" ") ? 0 : isWord(field) ? 0x10000 : 0x100;
  const flags = form === "number" ? undefined : places.map((_, at) => (order ? flagOfLetter(order[at]) : parts));
  return { places, slot, low, radix, size, sign: !flags && text[0] === "-" ? -1 : 1, flags, letters, parts };
}

/** `line` has a character for each byte, its end included. */
export function shapeOf(line: string, layout: LogLayout) {
  const tokens = tokensOf(line.slice(0, -1), layout);
  const bytes = Uint8Array.from({ length: (line.length + 3) & ~3 }, (_, at) => line.charCodeAt(at));
  const mask = bytes.map((byte, at) => (at < line.length && DIGITS[byte]! < 0 ? 0xff : 0));
  // Labels such as BC are made of digits too.
  for (const { keyAt, start } of tokens) mask.fill(0xff, keyAt, start);
  // For each four bytes: what they are, and a mask of those that never change. For each two: the columns to read.
  const [words, fixed] = [[...new Int32Array(bytes.buffer)], new Int32Array(mask.buffer)];
  const owners = new Int32Array(bytes.length / 2);
  const cells = layout.columns.map((column) => {
    const token = tokens.find(({ identity }) => identity === column.identity);
    if (!token || (column.form === "number" && !/^-?[\da-f][\da-f,_' ]*$/i.test(token.text))) return undefined;
    const cell = cellOf(column, token);
    for (const at of cell.places) owners[at >> 1]! |= bitsOf(layout.columns, ({ parts }) => parts & column.parts);
    return cell;
  });
  const [columns, isStateLike] = [bitsOf(cells, Boolean), tokens.filter(({ key }) => key !== "").length >= 3];
  // Four hexadecimal digits that start a line can grow no longer.
  const [isWhole, isRigid] = [cells.every(Boolean), cells.some((cell) => cell?.radix === 16 && cell.places[3] === 3)];
  return { length: line.length, columns, isWhole, isRigid, isStateLike, words, fixed, owners, cells };
}
export type LineShape = ReturnType<typeof shapeOf>;

/** The latest line of one shape at one place in the program. Little changes until the next, and only that is read. */
export class LogLine {
  readonly shape: LineShape;
  readonly state: number[];
  private readonly words: number[];
  private unread: number;

  /** The lines of a state that takes several share it, and so each is read in full. */
  constructor(shape: LineShape, shared: number[]) {
    this.shape = shape;
    this.state = shape.isWhole ? shared.slice() : shared;
    this.words = shape.words.slice();
    this.unread = shape.columns;
  }

  /** Reads the line at `line`. If that has another shape, it returns false, and is of no more use. */
  read(view: DataView, line: number): boolean {
    const { words, state } = this;
    const { fixed, owners, cells } = this.shape;
    let { unread } = this;
    // From the end, where a line of another length differs at once.
    for (let at = words.length - 1; at >= 0; at--) {
      const change = view.getInt32(line + at * 4, true) ^ words[at]!;
      if (change === 0) continue;
      if (change & fixed[at]!) return false;
      words[at]! ^= change;
      unread |= (change & 0xffff ? owners[at * 2]! : 0) | (change >>> 16 ? owners[at * 2 + 1]! : 0);
    }
    if (this.shape.isWhole) this.unread = 0;
    for (unread &= this.shape.columns; unread !== 0; unread &= unread - 1) {
      const { places, slot, low, radix, size, sign, flags, letters, parts } = cells[31 - Math.clz32(unread & -unread)]!;
      let value = flags ? state[slot]! & ~parts : 0;
      for (let at = 0; at < places.length; at++) {
        const byte = view.getUint8(line + places[at]!);
        if (flags) value |= letters[byte]! & flags[at]!;
        else if (DIGITS[byte]! < 0) return false;
        else value = value * radix + DIGITS[byte]!;
      }
      if (sign < 0 || (size > 0 && value >= size)) value = unsigned(sign * value, size);
      state[slot] = low < 0 ? value : Math.floor(value / 256);
      if (low >= 0) state[low] = value & 0xff;
    }
    return true;
  }
}

/** Java and C print a signed byte as -123, or as FFFFFF85. Any other value out of range stays so. */
function unsigned(value: number, size: number): number {
  const signed = value < 2 ** 32 ? value | 0 : value;
  return signed < 0 && signed >= -size / 2 ? signed + size : value;
}

/** Console text with no line end runs into the first label, as in `CPU IS OPERATIONALPC: 0007`. */
function tokensOf(line: string, { scan, columns }: LogLayout): LogToken[] {
  const lacking = (tokens: LogToken[]) => columns.filter((one) => !tokens.some((it) => it.identity === one.identity));
  const tokens = scan(line);
  const keys = lacking(tokens).flatMap(({ key }) => key.match(tokens.length > 0 ? /^\w+$/ : /^\w\w+$/) ?? []);
  const cuts = keys.flatMap((key) => [...line.matchAll(new RegExp(`(?<=\\w)${key}\\W`, "gi"))]);
  const parted = scan === scanLine ? cuts.map(({ index }) => scan(" ".repeat(index) + line.slice(index))) : [];
  return parted.find((each) => lacking(each).length < lacking(tokens).length) ?? tokens;
}
