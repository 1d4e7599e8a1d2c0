import type { JSX, TargetedPointerEvent } from "preact";
import { clamp } from "../numbers";

const LEAST = 20;
const MOST = 80;
const KEY_STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5, Home: -100, End: 100 };

/** A height, in percent of the window's, that leaves room on both sides. */
export const allowed = (height: number): number => clamp(Math.round(height), LEAST, MOST);

/** The top edge of the drawer, which is dragged or moved with the arrow keys. */
export function Splitter({
  height,
  onChange,
}: {
  height: number;
  onChange(height: number): void;
}): JSX.Element {
  const drag = (event: TargetedPointerEvent<HTMLElement>): void => {
    const isHeld = event.currentTarget.hasPointerCapture(event.pointerId);
    if (isHeld) onChange(allowed(100 - (100 * event.clientY) / innerHeight));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    onChange(allowed(height + step));
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Height of the bytes"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={height}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={onKeyDown}
    />
  );
}
