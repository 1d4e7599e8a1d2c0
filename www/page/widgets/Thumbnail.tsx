import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Address, Look } from "#core";
import { percent } from "../numbers";
import { revision } from "../state/catalog";
import { keyOf } from "../text";
import { type Drawn, flatThumbnail, modelThumbnail } from "./drawing";
import { useIsVisible } from "./hooks";
import { usePainting } from "./painting";

interface Props {
  address: Address;
  /** The longest side, in CSS pixels. */
  side: number;
  look?: Look | undefined;
  isModel?: boolean;
  /** Shown where there is no picture. */
  fallback?: string;
}

/** Whether a row's kind, or a link's role, is that of a file with a model. */
export const isModelKind = (kind: string): boolean => kind === "model" || kind === "object";

function useDrawn({ address, look = {}, side, isModel }: Props, isVisible: boolean): Drawn | undefined {
  const [drawn, setDrawn] = useState<Drawn | undefined>(undefined);
  useEffect(() => {
    if (!isVisible) return setDrawn(undefined);
    const wanting = new AbortController();
    const { signal } = wanting;
    const draw = isModel ? modelThumbnail : flatThumbnail;
    void draw({ address, look, side: Math.ceil(side * devicePixelRatio), signal }).then((answer) => {
      if (!signal.aborted) setDrawn(answer);
    });
    return () => wanting.abort();
  }, [keyOf(address), JSON.stringify(look), side, isVisible, revision.value]);
  return drawn;
}

function paint(canvas: HTMLCanvasElement, image: ImageData | undefined): void {
  if (image) canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
}

/** A small picture, drawn while it is in view and let go when it is not. */
export function Thumbnail(props: Props): JSX.Element {
  const { isModel = false, fallback = "?" } = props;
  const frame = useRef<HTMLSpanElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useDrawn(props, useIsVisible(frame));
  const image = drawn === "failed" ? undefined : drawn;
  usePainting(canvas, (element) => paint(element, image), [image]);

  const { width = 0, height = 0 } = image ?? {};
  const longest = Math.max(width, height, 1);
  return (
    <span
      ref={frame}
      class="thumbnail"
      aria-hidden="true"
      data-fallback={drawn === "failed" ? fallback : undefined}
    >
      <canvas
        ref={canvas}
        class={isModel ? "portrait" : "checkered"}
        width={width}
        height={height}
        style={{ width: percent(width, longest), height: percent(height, longest) }}
      />
    </span>
  );
}
