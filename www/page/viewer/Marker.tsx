import type { JSX } from "preact";
import type { Vector } from "../state/view";
import { placeOnScreen } from "./orbit";

/** A ring around a point of the model. It leaves the traced pixel itself in sight. */
export function Marker({ at }: { at: Vector }): JSX.Element | null {
  const place = placeOnScreen(at);
  if (!place) return null;
  const [across, down] = place;
  return <div class="marker" style={{ left: `${100 * across}%`, top: `${100 * down}%` }} />;
}
