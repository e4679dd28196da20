import { paintFrame } from "../../screen/painter.ts";
import { current } from "../../session/game.ts";
import { overlay, tubeShape } from "../preferences.ts";
import { picture } from "../transport.ts";
import { fit } from "./fit.ts";

const SCALE = 4;

/** The picture as a PNG, large enough that viewers do not blur it. */
export function screenshot(): Promise<Blob> {
  const tube = document.createElement("canvas");
  paintFrame(tube, picture.peek()!.frame, current.peek()!.program.game.screen, { overlay: overlay.peek() });
  const { width, height } = fit(tube, { width: Infinity, height: SCALE * tube.height }, tubeShape.peek());
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  context.imageSmoothingEnabled = false;
  context.drawImage(tube, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
