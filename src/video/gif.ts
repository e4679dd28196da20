import { GIFEncoder } from "gifenc";
import { FRAMES_PER_SECOND } from "../arcade/beam.ts";
import { type Frame, type Screen, screenSize } from "../arcade/screen.ts";
import { channelsOf, type DrawOptions, paint, paletteOf } from "./picture.ts";

/** Browsers slow a GIF down if it has more than 50 pictures a second, so it shows every second frame. */
export const FRAMES_PER_PICTURE = 2;

/** A delay is 16 bits of hundredths of a second. */
const LONGEST_STILL_FRAMES = 30_000;
const LEAVE_IN_PLACE = 1;
/** Where a picture's left and top lie in its bytes. gifenc always writes 0 for both. */
const POSITION_OFFSET = 9;

type Box = Record<"left" | "top" | "width" | "height", number>;

/** Makes a looping GIF in which each picture holds only the pixels that changed. */
export class GifRecorder {
  private readonly encoder = GIFEncoder();
  private readonly screen: Screen;
  private readonly palette: readonly number[];
  private readonly pens: readonly number[];
  private readonly width: number;
  private shown: Uint8Array;
  private next: Uint8Array;
  private frames = 0;
  /** A picture is written once it is known how long it stays. */
  private waiting: { pixels: Uint8Array; box: Box; since: number } | undefined;

  constructor(screen: Screen, { overlay }: Pick<DrawOptions, "overlay"> = {}) {
    const { width, height } = screenSize(screen);
    this.screen = screen;
    this.width = width;
    this.palette = paletteOf(screen, overlay);
    this.pens = [...this.palette.keys()];
    this.shown = new Uint8Array(width * height).fill(this.transparent);
    this.next = new Uint8Array(width * height);
  }

  /** Call this once for every `FRAMES_PER_PICTURE` frames. */
  add(frame: Frame): void {
    paint(frame, this.screen, this.next, this.pens);
    const isStale = this.frames - (this.waiting?.since ?? 0) >= LONGEST_STILL_FRAMES;
    const box = this.changedBox() ?? (isStale ? { left: 0, top: 0, width: 1, height: 1 } : undefined);
    if (box) {
      this.flush();
      this.waiting = { pixels: this.changesIn(box), box, since: this.frames };
      [this.shown, this.next] = [this.next, this.shown];
    }
    this.frames += FRAMES_PER_PICTURE;
  }

  finish(): Uint8Array {
    this.flush();
    this.encoder.finish();
    return this.encoder.bytesView();
  }

  private get transparent(): number {
    return this.palette.length;
  }

  /** Compares four pixels at a time. Both sides of the screen are multiples of four. */
  private changedBox(): Box | undefined {
    const [shown, next] = [new Int32Array(this.shown.buffer), new Int32Array(this.next.buffer)];
    const columns = this.width / 4;
    let [left, right, first, last] = [columns, -1, -1, -1];
    for (let place = 0; place < next.length; place++) {
      if (shown[place] === next[place]) continue;
      if (first < 0) first = place;
      last = place;
      left = Math.min(left, place % columns);
      right = Math.max(right, place % columns);
    }
    if (first < 0) return undefined;
    const top = Math.floor(first / columns);
    return { left: 4 * left, top, width: 4 * (right + 1 - left), height: Math.floor(last / columns) + 1 - top };
  }

  private changesIn({ left, top, width, height }: Box): Uint8Array {
    const { shown, next } = this;
    const pixels = new Uint8Array(width * height).fill(this.transparent);
    for (let y = 0; y < height; y++) {
      for (let x = 0, place = (top + y) * this.width + left; x < width; x++, place++) {
        if (shown[place] !== next[place]) pixels[y * width + x] = next[place]!;
      }
    }
    return pixels;
  }

  private flush(): void {
    if (!this.waiting) return;
    const { encoder, transparent } = this;
    const { pixels, box, since } = this.waiting;
    // Rounding the two ends, and not the length, keeps the whole film to time.
    const hundredths = (frames: number) => Math.round((100 * frames) / FRAMES_PER_SECOND);
    const start = encoder.bytesView().length;
    encoder.writeFrame(pixels, box.width, box.height, {
      palette: start === 0 ? [...this.palette, 0].map(channelsOf) : undefined,
      colorDepth: 32 - Math.clz32(transparent),
      delay: 10 * (hundredths(this.frames) - hundredths(since)),
      transparent: start > 0,
      transparentIndex: transparent,
      dispose: LEAVE_IN_PLACE,
    });
    const { left, top } = box;
    if (start > 0) encoder.bytesView().set([left, left >> 8, top, top >> 8], start + POSITION_OFFSET);
  }
}
