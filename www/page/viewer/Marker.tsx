import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Vector } from "../state/view";
import { placeOnScreen } from "./orbit";

/** What only the trace knows of its point. */
interface Traced {
  isHidden: boolean;
  /** Where a scene puts it. */
  inWorld: Vector | undefined;
}

const traced = signal<Traced | undefined>(undefined);

/** For the trace, to tell the marker. */
export function useMarker(isHidden: boolean, inWorld: Vector | undefined): void {
  useLayoutEffect(() => {
    traced.value = { isHidden, inWorld };
    return () => {
      traced.value = undefined;
    };
  }, [isHidden, inWorld]);
}

/** A ring around a point of the model. It leaves the traced pixel itself in sight. */
export function Marker({ at }: { at: Vector }): JSX.Element | null {
  const place = placeOnScreen(at);
  if (!place || traced.value?.isHidden) return null;
  const [across, down] = place;
  return <div class="marker" style={{ left: `${100 * across}%`, top: `${100 * down}%` }} />;
}

/** The same in a scene, whose spots are in their objects' coordinates. */
export function SceneMarker(): JSX.Element | null {
  const at = traced.value?.inWorld;
  return at ? <Marker at={at} /> : null;
}
