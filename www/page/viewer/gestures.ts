/** Pointer, wheel and pinch handling that the flat and the 3D viewer share. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

/** A position within the element, in CSS pixels. */
export type Position = [x: number, y: number];

export interface Gestures {
  /** `isSecondary` is set for the right or middle button, Shift, or two fingers. */
  drag(by: Position, isSecondary: boolean): void;
  zoom(factor: number, at: Position): void;
  tap(at: Position, target: EventTarget | null): void;
  hover?(at: Position | undefined): void;
}

/** A press that moves less than this is a click. */
const SLOP = 4;

function positionOf(event: MouseEvent): Position {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

const distance = ([ax, ay]: Position, [bx, by]: Position): number => Math.hypot(ax - bx, ay - by);

export function useGestures(gestures: Gestures): JSX.IntrinsicElements["div"] {
  const press = useRef({
    pointers: new Map<number, Position>(),
    travel: 0,
    target: null as EventTarget | null,
  }).current;
  return {
    onPointerDown(event) {
      if (event.target instanceof HTMLButtonElement) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      Object.assign(press, { travel: press.pointers.size > 0 ? SLOP : 0, target: event.target });
      press.pointers.set(event.pointerId, positionOf(event));
    },
    onPointerMove(event) {
      const [from, to] = [press.pointers.get(event.pointerId), positionOf(event)];
      if (!from) return gestures.hover?.(to);
      press.pointers.set(event.pointerId, to);
      press.travel += distance(from, to);
      if (press.travel < SLOP) return;
      const partner = [...press.pointers].find(([id]) => id !== event.pointerId)?.[1];
      const share = partner ? 0.5 : 1;
      gestures.drag(
        [(to[0] - from[0]) * share, (to[1] - from[1]) * share],
        partner !== undefined || event.shiftKey || event.buttons > 1,
      );
      if (partner)
        gestures.zoom(distance(to, partner) / Math.max(1, distance(from, partner)), [
          (to[0] + partner[0]) / 2,
          (to[1] + partner[1]) / 2,
        ]);
    },
    onPointerUp(event) {
      if (press.pointers.delete(event.pointerId) && press.travel < SLOP && event.button === 0)
        gestures.tap(positionOf(event), press.target);
    },
    onPointerCancel: (event) => void press.pointers.delete(event.pointerId),
    onPointerLeave: () => gestures.hover?.(undefined),
    onContextMenu: (event) => event.preventDefault(),
    onWheel(event) {
      event.preventDefault();
      gestures.zoom(
        Math.exp(-Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 40 : 1))) / 400),
        positionOf(event),
      );
    },
  };
}

export const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_KEYS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };

/** Whether a key press belongs to the browser or to a control inside the viewer. */
export const isForeign = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey || event.target !== event.currentTarget;
