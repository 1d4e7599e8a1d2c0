import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Paints a 2D canvas whenever `inputs` change, and again after a reset of the GPU has wiped it. */
export function usePainting(
  canvas: RefObject<HTMLCanvasElement | null>,
  paint: (canvas: HTMLCanvasElement) => void,
  inputs: unknown[],
): void {
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const repaint = (): void => paint(element);
    repaint();
    element.addEventListener("contextrestored", repaint);
    return () => element.removeEventListener("contextrestored", repaint);
  }, inputs);
}
