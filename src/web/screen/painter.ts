import { type Frame, type Screen, screenSize } from "../../arcade/screen.ts";
import { drawFrame } from "../../video/picture.ts";

export const OPAQUE_BLACK = new Uint32Array(Uint8Array.of(0, 0, 0, 255).buffer)[0]!;

let scratch: ImageData | undefined;

/** Draws a frame on a canvas, one canvas pixel to each of the picture's. With `seeThrough`, black is left clear. */
export function paintFrame(
  canvas: HTMLCanvasElement,
  frame: Frame,
  screen: Screen,
  { overlay = true, seeThrough = false } = {},
): void {
  const { width, height } = screenSize(screen);
  if (scratch?.width !== width) scratch = new ImageData(width, height);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  drawFrame(frame, screen, { overlay, into: scratch });
  if (seeThrough) {
    const pixels = new Uint32Array(scratch.data.buffer);
    for (let place = 0; place < pixels.length; place++) if (pixels[place] === OPAQUE_BLACK) pixels[place] = 0;
  }
  canvas.getContext("2d")!.putImageData(scratch, 0, 0);
}
