import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Pixels } from "#core";
import { range } from "../../shared/collections";
import { percent } from "../numbers";
import { usePainting } from "../widgets/painting";

/** The largest square that every browser gives a canvas for. A larger one may silently stay blank. */
const TILE_SIDE = 4096;

const tileStarts = (length: number): number[] =>
  range(0, Math.ceil(length / TILE_SIDE)).map((nth) => nth * TILE_SIDE);

function Tile({ image, left, top }: { image: ImageData; left: number; top: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = Math.min(TILE_SIDE, image.width - left);
  const height = Math.min(TILE_SIDE, image.height - top);
  const paint = (element: HTMLCanvasElement): void =>
    element.getContext("2d")?.putImageData(image, -left, -top, left, top, width, height);
  usePainting(canvas, paint, [image]);
  const place = {
    left: percent(left, image.width),
    top: percent(top, image.height),
    width: percent(width, image.width),
    height: percent(height, image.height),
  };
  return <canvas ref={canvas} class="pixels" width={width} height={height} style={place} />;
}

/** Shows pixels at their own size for CSS to scale. It needs no WebGL, and is never read back. */
export function PixelCanvas({ pixels }: { pixels: Pixels }): JSX.Element {
  const image = useMemo(() => new ImageData(pixels.data, pixels.width), [pixels]);
  const tilesAt = (top: number): JSX.Element[] =>
    tileStarts(image.width).map((left) => <Tile key={`${left} ${top}`} {...{ image, left, top }} />);
  return <div class="pixel-tiles">{tileStarts(image.height).flatMap(tilesAt)}</div>;
}
