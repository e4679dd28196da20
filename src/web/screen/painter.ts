import { type Frame, type Screen, screenSize } from "../../arcade/screen.ts";
import { drawFrame } from "../../video/picture.ts";

let scratch: ImageData | undefined;

/** Draws a frame on a canvas, one canvas pixel to each of the picture's. */
export function paintFrame(canvas: HTMLCanvasElement, frame: Frame, screen: Screen, overlay = true): void {
  const { width, height } = screenSize(screen);
  if (scratch?.width !== width) scratch = new ImageData(width, height);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  drawFrame(frame, screen, { overlay, into: scratch });
  canvas.getContext("2d")!.putImageData(scratch, 0, 0);
}
