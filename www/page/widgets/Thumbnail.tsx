import pLimit from "p-limit";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Address, Look } from "#core";
import { ask } from "../engine";
import { revision } from "../state/catalog";
import { keyOf } from "../text";
import { useIsVisible } from "./hooks";
import { usePainting } from "./painting";

/** Few are asked for at once, so that a click never waits behind a screenful of them. */
const inTurn = pLimit(2);

interface Props {
  address: Address;
  /** The longest side, in CSS pixels. */
  side: number;
  look?: Look | undefined;
  /** Shown where there is no picture. */
  fallback?: string;
}

type Decoded = ImageData | "failed" | undefined;

function useDecoded(address: Address, look: Look, side: number, isVisible: boolean): Decoded {
  const [decoded, setDecoded] = useState<Decoded>(undefined);
  useEffect(() => {
    if (!isVisible) return setDecoded(undefined);
    let isWanted = true;
    void inTurn(async () => {
      if (!isWanted) return;
      const devicePixels = Math.ceil(side * devicePixelRatio);
      const image = await ask("thumbnail", address, look, devicePixels).catch(() => "failed" as const);
      if (isWanted) setDecoded(image);
    });
    return () => {
      isWanted = false;
    };
  }, [keyOf(address), JSON.stringify(look), side, isVisible, revision.value]);
  return decoded;
}

function paint(canvas: HTMLCanvasElement, image: ImageData | undefined): void {
  if (image) canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
}

/** A small picture, decoded while it is in view and let go when it is not. */
export function Thumbnail({ address, side, look = {}, fallback = "?" }: Props): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const decoded = useDecoded(address, look, side, useIsVisible(frame));
  const image = decoded === "failed" ? undefined : decoded;
  usePainting(canvas, (element) => paint(element, image), [image]);

  const { width = 0, height = 0 } = image ?? {};
  const shareOfFrame = (length: number): string => `${(100 * length) / Math.max(width, height, 1)}%`;
  return (
    <span
      ref={frame}
      class="thumbnail"
      aria-hidden="true"
      data-fallback={decoded === "failed" ? fallback : undefined}
    >
      <canvas
        ref={canvas}
        class="checkered"
        width={width}
        height={height}
        style={{ width: shareOfFrame(width), height: shareOfFrame(height) }}
      />
    </span>
  );
}
