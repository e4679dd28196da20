import { encode } from "fast-png";
import type { Picture } from "./picture.ts";

export function encodePng({ width, height, data }: Picture): Uint8Array {
  return encode({ width, height, data, channels: 4, depth: 8 });
}
