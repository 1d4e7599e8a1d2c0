import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Address, Look } from "#core";
import { ask } from "../engine";
import { revision } from "../state/catalog";
import { keyOf } from "../text";
import { useIsVisible } from "./hooks";

/** Few are asked for at once, so that a click never waits behind a screenful of them. */
const IN_FLIGHT = 2;
const waiting = new Set<() => Promise<void>>();
let running = 0;

function pump(): void {
  for (const job of waiting) {
    if (running === IN_FLIGHT) return;
    waiting.delete(job);
    running++;
    void job().finally(() => {
      running--;
      pump();
    });
  }
}

interface Props {
  address: Address;
  /** The longest side, in CSS pixels. */
  side: number;
  look?: Look | undefined;
  /** Shown where there is no picture. */
  fallback?: string;
}

/** A small picture, decoded while it is in view and let go when it is not. */
export function Thumbnail({ address, side, look = {}, fallback = "?" }: Props): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasFailed, setHasFailed] = useState(false);
  const isVisible = useIsVisible(frame);
  useEffect(() => {
    let isWanted = isVisible;
    const draw = (image: ImageData | undefined): void => {
      if (!canvas.current || isWanted !== isVisible) return;
      const { width = 0, height = 0 } = image ?? {};
      const share = (length: number): string => `${(100 * length) / Math.max(width, height, 1)}%`;
      Object.assign(canvas.current, { width, height });
      Object.assign(canvas.current.style, { width: share(width), height: share(height) });
      if (image) canvas.current.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
      setHasFailed(isVisible && !image);
    };
    const job = (): Promise<void> =>
      ask("thumbnail", address, look, Math.ceil(side * devicePixelRatio)).then(draw, () => draw(undefined));
    if (isVisible) waiting.add(job);
    else draw(undefined);
    pump();
    return () => {
      isWanted = !isVisible;
      waiting.delete(job);
    };
  }, [keyOf(address), JSON.stringify(look), side, isVisible, revision.value]);
  return (
    <span ref={frame} class="thumbnail" aria-hidden="true" data-fallback={hasFailed ? fallback : undefined}>
      <canvas ref={canvas} class="checkered" width={0} height={0} />
    </span>
  );
}
