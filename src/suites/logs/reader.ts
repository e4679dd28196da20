/** Turns the bytes of a log into states. Each shape of line is scanned once, and then values come from the bytes. */
import { byteText } from "../../base/format.ts";
import { decodeText } from "../../open/text.ts";
import { type LogState, SLOT } from "./fields.ts";
import { LONGEST_LOG_LINE, type LogLayout } from "./layout.ts";
import { COLOUR_CODE } from "./scan.ts";
import { DIGITS, type LineShape, LogLine, shapeOf } from "./shape.ts";

/** What has been read is kept this far back, to show the lines before a difference. */
const HISTORY_BYTES = 2 ** 14;
const [MOST_SHAPES, MOST_ALIKE, GUESSES] = [2 ** 14, 32, 2 ** 13];
const ALL_DIGITS_ALIKE = Uint8Array.from(DIGITS, (digit, code) => (digit < 0 ? code : 0));

export class LogReader {
  line = 0;
  /** The lines since the last state that looked like one, but were not: the first two. */
  damaged: number[] = [];
  /** The flags that some state has shown as set, and the lines that first did. */
  flagsSeen = 0;
  readonly flagLines: string[] = [];

  private readonly layout: LogLayout;
  private readonly onState: (state: LogState, line: number, followsDamage: boolean) => boolean;
  private readonly state = Object.values(SLOT).map(() => 0);
  private readonly shapes = new Map<number, LineShape[]>();
  private latest: LogLine;
  private lastWhole: LineShape | undefined;
  /** The line that came next the last time that the program was here, which is the best guess. */
  private readonly successors = new Array<LogLine | undefined>(GUESSES).fill(undefined);
  private bytes = new Uint8Array();
  private lineStart = 0;
  private columnsSeen = 0;

  /** `onState` returns false to stop the reading. The state that it is given is reused. */
  constructor(layout: LogLayout, onState: LogReader["onState"]) {
    this.layout = layout;
    this.onState = onState;
    this.latest = new LogLine(shapeOf(layout.lineEnd, layout), this.state);
  }

  /** Returns false once stopped. */
  read(chunk: Uint8Array): boolean {
    const unread = Math.min(this.bytes.length - this.lineStart, LONGEST_LOG_LINE);
    const kept = this.bytes.subarray(-unread - HISTORY_BYTES);
    const size = kept.length + chunk.length;
    // A shape reads whole words, so it may look a little past the end.
    const { buffer } = this.bytes;
    const view = new DataView(buffer.byteLength >= size + 4 ? buffer : new ArrayBuffer(size + 2 * HISTORY_BYTES));
    this.bytes = new Uint8Array(view.buffer, 0, size);
    this.bytes.set(kept);
    this.bytes.set(chunk, kept.length);
    this.lineStart = kept.length - unread;
    for (;;) {
      const place = (this.latest.state[SLOT.pc]! + this.latest.shape.columns * 61) & (GUESSES - 1);
      const guess = this.successors[place];
      // A shape with no columns, such as that of FACE, would fit other lines too.
      const fits = guess?.shape.columns && this.lineStart + guess.shape.length <= size;
      const line = fits && guess.read(view, this.lineStart) ? guess : this.readAnyLine(view);
      if (line !== guess) this.successors[place] = line;
      if (!line || !this.take(line)) return !line;
    }
  }

  /** Reads a last line that has no line end. If another has run on from eight such characters, it may have been cut. */
  finish(): void {
    if (this.lineStart === this.bytes.length) return;
    const text = byteText(this.bytes.subarray(-HISTORY_BYTES)).replace(/[\da-f]/gi, "0");
    const [, ...sequels] = text.split(text.slice(-8));
    if (sequels.some((sequel) => /^\S/.test(sequel))) this.damaged.push(this.line + 1);
    this.read(new TextEncoder().encode(this.layout.lineEnd));
  }

  /** The latest lines, ending with the one at which the reading stopped. */
  get recentLines(): string[] {
    const bytes = this.bytes.subarray(0, this.lineStart - 1).subarray(-HISTORY_BYTES);
    const lines = decodeText(bytes).split(this.layout.lineEnd);
    return lines.map((text) => text.slice(-LONGEST_LOG_LINE).replace(COLOUR_CODE, "").replaceAll("\r", "").trimEnd());
  }

  /** Gives nothing if the line has not all come yet. */
  private readAnyLine(view: DataView): LogLine | undefined {
    const { bytes, shapes, layout } = this;
    const lineEnd = layout.lineEnd.charCodeAt(0);
    let [end, hash] = [this.lineStart, 0];
    for (; end < bytes.length && bytes[end] !== lineEnd; end++) hash = (hash * 31 + ALL_DIGITS_ALIKE[bytes[end]!]!) | 0;
    if (end === bytes.length) return undefined;
    const start = Math.max(this.lineStart, end - LONGEST_LOG_LINE);

    const alike = shapes.get(hash >> 1) ?? [];
    // Console text with no line end may stand before a line like the last; or its first value may have grown.
    for (const shape of alike.concat(this.lastWhole ?? [])) {
      this.lineStart = end + 1 - shape.length;
      const isText = () => shape.isRigid || /[g-z]/i.test(byteText(bytes.subarray(start, this.lineStart)));
      if (this.lineStart < start || (this.lineStart > start && !isText())) continue;
      const line = new LogLine(shape, this.state);
      if (line.read(view, this.lineStart)) return line;
    }
    this.lineStart = start;
    const line = new LogLine(shapeOf(byteText(bytes.subarray(start, end + 1)), layout), this.state);
    if (shapes.size === MOST_SHAPES) shapes.clear();
    shapes.set(hash >> 1, [line.shape, ...alike.slice(0, MOST_ALIKE)]);
    line.read(view, start);
    return line;
  }

  /** A state may be spread over several lines, and is complete once it has every column. */
  private take(line: LogLine): boolean {
    const { layout, damaged, columnsSeen } = this;
    const { columns, isWhole, isStateLike, length } = line.shape;
    this.latest = line;
    this.lineStart += length;
    this.line++;
    if (!isWhole) {
      const isOutOfPlace = columns === 0 || layout.linesPerState === 1 || (columnsSeen & columns) !== 0;
      if (isStateLike && isOutOfPlace && damaged.length < 2 && damaged[0] !== this.line) damaged.push(this.line);
      this.columnsSeen |= columns;
      if (this.columnsSeen !== (1 << layout.columns.length) - 1) return true;
    } else this.lastWhole = line.shape;
    this.columnsSeen = 0;
    if (line.state[SLOT.f]! & ~this.flagsSeen) this.flagLines.push(...this.recentLines.slice(-layout.linesPerState));
    this.flagsSeen |= line.state[SLOT.f]!;
    if (!this.onState(line.state, this.line, damaged.length > 0)) return false;
    if (damaged.length > 0) this.damaged = [];
    return true;
  }
}
