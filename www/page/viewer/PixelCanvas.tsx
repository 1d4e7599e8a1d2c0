import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pixels } from "#core";

/** Shows pixels at their own size for CSS to scale. It needs no WebGL, and is never read back. */
export function PixelCanvas({ pixels }: { pixels: Pixels }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => canvas.current?.getContext("2d")?.putImageData(new ImageData(pixels.data, pixels.width), 0, 0),
    [pixels],
  );
  return <canvas ref={canvas} class="pixels" width={pixels.width} height={pixels.height} />;
}
