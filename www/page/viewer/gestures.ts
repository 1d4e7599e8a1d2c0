/** Pointer, wheel, pinch and key handling that the flat and the 3D viewer share. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../numbers";
import { hasModifier } from "../widgets/keyboard";

/** A position within the element, or a movement, in CSS pixels. */
export type Position = [x: number, y: number];

export interface Gestures {
  /** `isSecondary` is set for the right or middle button, Shift, or two fingers. */
  drag(by: Position, isSecondary: boolean): void;
  zoom(factor: number, at: Position): void;
  tap(at: Position, target: EventTarget | null): void;
  hover?(at: Position | undefined): void;
  /** The keys: an arrow as a step of 1, + or −, 0, and Enter. */
  arrow(direction: Position, isShifted: boolean): void;
  zoomStep(factor: number): void;
  fit(): void;
  enter?(): void;
}

/** A press that moves less than this is a click. */
const CLICK_SLOP = 4;
const WHEEL_PIXELS_PER_LINE = 40;
const WHEEL_MOST_PIXELS = 120;
/** Scrolling this far zooms by a factor of e. */
const WHEEL_PIXELS_PER_E = 400;

const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };

/** The pointers that are down, how far they have moved, and what the last came down on. */
interface Press {
  pointers: Map<number, Position>;
  travel: number;
  target: EventTarget | null;
}

function positionOf(event: MouseEvent): Position {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

const distance = ([ax, ay]: Position, [bx, by]: Position): number => Math.hypot(ax - bx, ay - by);
const midpoint = ([ax, ay]: Position, [bx, by]: Position): Position => [(ax + bx) / 2, (ay + by) / 2];
const movement = (from: Position, to: Position): Position => [to[0] - from[0], to[1] - from[1]];

function pinch(gestures: Gestures, from: Position, to: Position, otherFinger: Position): void {
  const middle = midpoint(to, otherFinger);
  gestures.drag(movement(midpoint(from, otherFinger), middle), true);
  gestures.zoom(distance(to, otherFinger) / Math.max(1, distance(from, otherFinger)), middle);
}

function move(gestures: Gestures, press: Press, event: PointerEvent): void {
  const from = press.pointers.get(event.pointerId);
  const to = positionOf(event);
  if (!from) {
    gestures.hover?.(to);
    return;
  }
  press.pointers.set(event.pointerId, to);
  press.travel += distance(from, to);
  if (press.travel < CLICK_SLOP) return;
  const otherFinger = [...press.pointers.values()].find((position) => position !== to);
  if (otherFinger) pinch(gestures, from, to, otherFinger);
  else gestures.drag(movement(from, to), event.shiftKey || event.buttons > 1);
}

function wheelFactor({ deltaY, deltaMode }: WheelEvent): number {
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_PIXELS_PER_LINE;
  return Math.exp(-clamp(pixels, -WHEEL_MOST_PIXELS, WHEEL_MOST_PIXELS) / WHEEL_PIXELS_PER_E);
}

function pressKey(gestures: Gestures, event: KeyboardEvent): void {
  const isForInnerControl = event.target !== event.currentTarget;
  if (isForInnerControl || hasModifier(event)) return;
  const direction = ARROWS[event.key];
  const factor = ZOOM_KEYS[event.key];
  if (direction) gestures.arrow(direction, event.shiftKey);
  else if (factor) gestures.zoomStep(factor);
  else if (event.key === "0") gestures.fit();
  else if (event.key === "Enter" && gestures.enter) gestures.enter();
  else return;
  event.preventDefault();
}

/** The handlers that a viewer's element needs for these gestures. */
export function useGestures(gestures: Gestures): JSX.IntrinsicElements["div"] {
  const press = useRef<Press>({ pointers: new Map(), travel: 0, target: null }).current;
  return {
    onPointerDown(event) {
      if (event.target instanceof HTMLButtonElement) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      // A second finger is never a click.
      press.travel = press.pointers.size > 0 ? CLICK_SLOP : 0;
      press.target = event.target;
      press.pointers.set(event.pointerId, positionOf(event));
    },
    onPointerMove: (event) => move(gestures, press, event),
    onPointerUp(event) {
      const wasDown = press.pointers.delete(event.pointerId);
      const isClick = wasDown && press.travel < CLICK_SLOP && event.button === 0;
      if (isClick) gestures.tap(positionOf(event), press.target);
    },
    onPointerCancel: (event) => void press.pointers.delete(event.pointerId),
    onPointerLeave: () => gestures.hover?.(undefined),
    onContextMenu: (event) => event.preventDefault(),
    onWheel(event) {
      event.preventDefault();
      gestures.zoom(wheelFactor(event), positionOf(event));
    },
    onKeyDown: (event) => pressKey(gestures, event),
  };
}
