import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Vector } from "../state/view";
import { placeOnScreen } from "./orbit";

const isHidden = signal(false);

/** For the trace, which alone knows whether its point is on something that is hidden. */
export function useMarkerHidden(isPointHidden: boolean): void {
  useLayoutEffect(() => {
    isHidden.value = isPointHidden;
    return () => {
      isHidden.value = false;
    };
  }, [isPointHidden]);
}

/** A ring around a point of the model. It leaves the traced pixel itself in sight. */
export function Marker({ at }: { at: Vector }): JSX.Element | null {
  const place = placeOnScreen(at);
  if (!place || isHidden.value) return null;
  const [across, down] = place;
  return <div class="marker" style={{ left: `${100 * across}%`, top: `${100 * down}%` }} />;
}
