/**
 * Turns the bytes of a log into states. Lines that differ only in their digits have their values in the same places, so
 * each shape of line is scanned once, and after that its values are read straight from the bytes.
 */
import { newState, Slot, type State } from "./fields.ts";
import type { Column, Layout } from "./layout.ts";
import { COLOUR, scan, type Token } from "./scan.ts";

/** Of a longer line, only the end is read: console text comes first. */
export const LONGEST_LINE = 1024;
const BUFFER_BYTES = 2 ** 18;
/** What has been read is kept this far back, to show the lines before a difference. */
const HISTORY_BYTES = 2 ** 14;
const MOST_SHAPES = 2 ** 15;
const MOST_ALIKE = 32;

const [LINE_FEED, RETURN, MINUS] = [0x0a, 0x0d, 0x2d];
const AF = -1;
const FORMS = { number: 0, bit: 1, digits: 2, letters: 3 } as const;
const DIGITS = Int8Array.from({ length: 256 }, (_, code) => Number.parseInt(String.fromCharCode(code), 16));
const SHAPES = Uint8Array.from({ length: 256 }, (_, code) =>
  /[\da-f]/i.test(String.fromCharCode(code)) ? 0x30 : code,
);

/** One character for each byte, so that places in the text are places in the bytes. */
export const asText = (bytes: Uint8Array): string => String.fromCharCode.apply(null, bytes as unknown as number[]);

export const lineEndOf = (sample: Uint8Array): number => (sample.includes(LINE_FEED) ? LINE_FEED : RETURN);

interface Place {
  readonly slot: number;
  readonly form: number;
  readonly column: Column;
  readonly start: number;
  readonly end: number;
}

interface Shape {
  readonly length: number;
  readonly places: readonly Place[];
  /** A bit for each column that the line has. */
  readonly columns: number;
  /** Labels such as BC are made of digits too, so they are checked: a place, then the byte that must be there. */
  readonly labels: Int32Array;
  /** Whether it has enough labels to be meant as a state. */
  readonly isStateLike: boolean;
  readonly next: Shape | undefined;
  readonly depth: number;
}

export class LogReader {
  /** The number of the line being read. */
  line = 0;
  /** Lines since the last state that looked like one, but were not; and the first of them. */
  damaged = 0;
  firstDamaged = 0;

  private readonly layout: Layout;
  private readonly lineEnd: number;
  private readonly onState: (state: State) => boolean;
  private readonly allColumns: number;
  private readonly state = newState();
  private readonly shapes = new Map<number, Shape>();
  private readonly buffer = new Uint8Array(BUFFER_BYTES + 1);
  private size = 0;
  private lineStart = 0;
  private columnsSeen = 0;

  /** `onState` returns false to stop the reading. The state that it is given is reused. */
  constructor(layout: Layout, lineEnd: number, onState: (state: State) => boolean) {
    this.layout = layout;
    this.lineEnd = lineEnd;
    this.onState = onState;
    this.allColumns = 2 ** layout.columns.length - 1;
  }

  /** Returns false once stopped. */
  read(chunk: Uint8Array): boolean {
    for (let offset = 0; offset < chunk.length; ) {
      this.makeRoom();
      const piece = chunk.subarray(offset, offset + BUFFER_BYTES - this.size);
      this.buffer.set(piece, this.size);
      this.size += piece.length;
      offset += piece.length;
      if (!this.readLines()) return false;
    }
    return true;
  }

  /** Reads a last line that has no line end. */
  finish(): void {
    if (this.lineStart < this.size) this.read(Uint8Array.of(this.lineEnd));
  }

  /** The latest lines, ending with the one at which the reading stopped. */
  recentLines(count: number): { line: number; text: string }[] {
    const bytes = this.buffer.subarray(Math.max(0, this.lineStart - HISTORY_BYTES), this.lineStart - 1);
    const lines = new TextDecoder().decode(bytes).split(String.fromCharCode(this.lineEnd)).slice(-count);
    return lines.map((text, index) => ({
      line: this.line - lines.length + 1 + index,
      text: text.slice(-LONGEST_LINE).replace(COLOUR, "").replaceAll("\r", "").trimEnd(),
    }));
  }

  private makeRoom(): void {
    if (this.size < BUFFER_BYTES) return;
    this.lineStart = Math.max(this.lineStart, this.size - LONGEST_LINE);
    const dropped = this.lineStart - HISTORY_BYTES;
    this.buffer.copyWithin(0, dropped, this.size);
    this.size -= dropped;
    this.lineStart -= dropped;
  }

  private readLines(): boolean {
    const { buffer, lineEnd, size } = this;
    buffer[size] = lineEnd;
    for (;;) {
      const start = this.lineStart;
      let end = start;
      let hash = 0;
      for (let byte = buffer[end]!; byte !== lineEnd; byte = buffer[++end]!)
        hash = ((hash << 5) - hash + SHAPES[byte]!) | 0;
      if (end === size) return true;
      this.lineStart = end + 1;
      this.line++;
      const from = Math.max(start, end - LONGEST_LINE);
      if (!this.take(this.shapeOf(hash >> 1, from, end), from)) return false;
    }
  }

  private shapeOf(hash: number, start: number, end: number): Shape {
    const { buffer, shapes } = this;
    const first = shapes.get(hash);
    for (let shape = first; shape; shape = shape.next) {
      const { labels } = shape;
      let at = 0;
      while (at < labels.length && buffer[start + labels[at]!] === labels[at + 1]) at += 2;
      if (at === labels.length && shape.length === end - start) return shape;
    }
    if (shapes.size === MOST_SHAPES) shapes.clear();
    const shape = this.learn(
      asText(buffer.subarray(start, end)),
      first && first.depth < MOST_ALIKE ? first : undefined,
    );
    // A line that is not a state may share its shape with one that is.
    if (shape.columns !== 0 || !/[:=]/.test(asText(buffer.subarray(start, end)))) shapes.set(hash, shape);
    return shape;
  }

  private learn(line: string, next: Shape | undefined): Shape {
    const tokens = this.tokensOf(line);
    const places: Place[] = [];
    const labels: number[] = [];
    let columns = 0;
    for (const [index, column] of this.layout.columns.entries()) {
      const token = tokens.find(({ name }) => name === column.name);
      if (!token || (column.form === "number" && !/^-?[\da-f]+$/i.test(token.text))) continue;
      const { start, text, key, keyAt } = token;
      const slot = column.field === "af" ? AF : Slot[column.field];
      places.push({ slot, form: FORMS[column.form], column, start, end: start + text.length });
      if (keyAt >= 0 && /^[a-f]+$/i.test(key)) labels.push(keyAt, key.charCodeAt(0));
      columns |= 1 << index;
    }
    const isStateLike = tokens.filter(({ key }) => key !== "").length >= 3;
    const depth = (next?.depth ?? 0) + 1;
    return { length: line.length, places, columns, labels: Int32Array.from(labels), isStateLike, next, depth };
  }

  /** Console text with no line end runs into the first label, as in `CPU IS OPERATIONALPC: 0007`. */
  private tokensOf(line: string): Token[] {
    const { header, columns } = this.layout;
    const tokens = scan(line, header);
    const missing = columns.filter(
      ({ name, key }) => /^\w+$/.test(key) && !tokens.some((token) => token.name === name),
    );
    if (header || missing.length !== 1) return tokens;
    const { name, key } = missing[0]!;
    for (const { index } of line.matchAll(new RegExp(`${key}\\W`, "gi"))) {
      const parted = scan(" ".repeat(index) + line.slice(index));
      if (parted.some((token) => token.name === name && token.keyAt === index)) return parted;
    }
    return tokens;
  }

  /** A state may be spread over several lines, and is complete once it has every column. */
  private take({ places, columns, isStateLike }: Shape, start: number): boolean {
    const { state, allColumns } = this;
    const isPart = columns !== 0 && columns !== allColumns;
    if (
      isStateLike &&
      (columns === 0 || (isPart && this.layout.linesPerState === 1) || this.columnsSeen & columns) &&
      columns !== allColumns
    ) {
      if (this.damaged++ === 0) this.firstDamaged = this.line;
    }
    if (columns === 0) return true;
    for (let index = 0; index < places.length; index++) {
      const place = places[index]!;
      if (place.form !== FORMS.number) this.takeFlags(place, start);
      else if (place.slot !== AF) state[place.slot] = this.numberAt(place, start);
      else {
        const word = this.numberAt(place, start);
        state[Slot.a] = Math.floor(word / 256);
        state[Slot.f] = word & 0xff;
      }
    }
    this.columnsSeen |= columns;
    if (this.columnsSeen !== allColumns) return true;
    this.columnsSeen = 0;
    if (!this.onState(state)) return false;
    this.damaged = 0;
    return true;
  }

  private numberAt({ start, end, column: { radix } }: Place, line: number): number {
    const { buffer } = this;
    let value = 0;
    for (let at = line + start; at < line + end; at++) value = value * radix + DIGITS[buffer[at]!]!;
    return buffer[line + start] === MINUS ? -value : value;
  }

  private takeFlags({ form, start, end, column: { bits, flags } }: Place, line: number): void {
    const { buffer, state } = this;
    let set = 0;
    if (form === FORMS.bit) {
      // Anything but 0 and false.
      set = (buffer[line + end - 1] === 0x30 && DIGITS[buffer[line + start]!] === 0) || end - start === 5 ? 0 : flags;
    } else {
      for (let at = start; at < end; at++) {
        const byte = buffer[line + at]!;
        set |= form === FORMS.letters ? bits![byte]! : byte === 0x30 ? 0 : bits![at - start]!;
      }
    }
    state[Slot.f] = (state[Slot.f]! & ~flags) | set;
  }
}
