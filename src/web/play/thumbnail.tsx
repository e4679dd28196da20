import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame, Screen } from "../../arcade/screen.ts";
import { paintFrame } from "../screen/painter.ts";

export function Thumbnail({ frame, screen }: { frame: Frame; screen: Screen }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => paintFrame(canvas.current!, frame, screen), [frame, screen]);
  return <canvas ref={canvas} class="thumbnail" />;
}
