/** The camera that circles a model. Coordinates are the model's: +X right, +Y up, +Z away. */

import { computed, signal } from "@preact/signals";
import type { Bounds, FirstView, Screen } from "#core";
import type { PlacedCamera } from "../../shared/painting";
import { clamp } from "../numbers";
import { type Orbit, orbit, type Vector } from "../state/view";

const STEEPEST = Math.PI / 2 - 1e-3;
/** The picture's shorter side, at a distance of 1. */
const FIELD = 0.6;

export const STANDARD_VIEWS: Record<string, { yaw: number; pitch: number }> = {
  Front: { yaw: 0, pitch: 0 },
  Back: { yaw: Math.PI, pitch: 0 },
  Left: { yaw: -Math.PI / 2, pitch: 0 },
  Right: { yaw: Math.PI / 2, pitch: 0 },
  Top: { yaw: 0, pitch: STEEPEST },
  Bottom: { yaw: 0, pitch: -STEEPEST },
};

/** The bounds of the mesh on screen, and its picture's width over its height. */
export const bounds = signal<Bounds | undefined>(undefined);
export const aspect = signal(1);
/** The picture's size in device pixels and the colour behind the model, as it was last drawn. */
export const screen = signal<Screen | undefined>(undefined);
/** Where the core says that the mesh is first seen and lit from. */
export const firstView = signal<FirstView | undefined>(undefined);

function firstOrbit(): Orbit | undefined {
  if (!firstView.value) return undefined;
  const { yaw, pitch, distance, target } = firstView.value;
  return { yaw, pitch, distance, target };
}

const currentOrbit = (): Orbit | undefined => orbit.value ?? firstOrbit();

const along = (from: Vector, direction: Vector, length: number): Vector => [
  from[0] + direction[0] * length,
  from[1] + direction[1] * length,
  from[2] + direction[2] * length,
];

function axesOf({ yaw, pitch }: Orbit): Record<"right" | "up" | "back", Vector> {
  const { sin, cos } = Math;
  return {
    right: [cos(yaw), 0, sin(yaw)],
    up: [-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)],
    back: [sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)],
  };
}

/** The light goes round with the camera, and comes no nearer than it is at first. */
function lightFor(view: Orbit): Vector {
  const { right, up, back } = axesOf(view);
  const [rightward, upward, backward] = firstView.value?.light ?? [0, 0, 1];
  const reach = Math.max(view.distance, firstView.value?.distance ?? 0);
  const behind = along(view.target, back, backward * reach);
  const above = along(behind, up, upward * reach);
  return along(above, right, rightward * reach);
}

export const camera = computed((): PlacedCamera | undefined => {
  const view = currentOrbit();
  if (!view) return undefined;
  const eye = along(view.target, axesOf(view).back, view.distance);
  return { eye, target: view.target, light: lightFor(view), aspect: aspect.value };
});

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Where a point is in the picture, from 0 to 1 rightward and downward. Nowhere, if it is behind the camera. */
export function placeOnScreen(point: Vector): [across: number, down: number] | undefined {
  const view = currentOrbit();
  if (!view) return undefined;
  const { right, up, back } = axesOf(view);
  const offset = along(point, view.target, -1);
  const shorterSide = FIELD * (view.distance - dot(offset, back));
  if (shorterSide <= 0) return undefined;
  const width = shorterSide * Math.max(aspect.value, 1);
  const height = width / aspect.value;
  return [0.5 + dot(offset, right) / width, 0.5 - dot(offset, up) / height];
}

/** Until it is moved, the camera fits itself to each new mesh. This stops that. */
export function keepCamera(): void {
  orbit.value = currentOrbit();
}

export function turn(yaw: number, pitch: number): void {
  const view = currentOrbit();
  if (view)
    orbit.value = { ...view, yaw: view.yaw + yaw, pitch: clamp(view.pitch + pitch, -STEEPEST, STEEPEST) };
}

/** Moves the model by a share of the picture's shorter side. */
export function slide(across: number, down: number): void {
  const view = currentOrbit();
  if (!view) return;
  const { right, up } = axesOf(view);
  const side = FIELD * view.distance;
  const sideways = along(view.target, right, -across * side);
  orbit.value = { ...view, target: along(sideways, up, down * side) };
}

export function approach(factor: number): void {
  const view = currentOrbit();
  const radius = bounds.value?.radius ?? 1;
  if (view) orbit.value = { ...view, distance: clamp(view.distance / factor, radius / 1000, radius * 100) };
}

/** Frames the whole mesh from a standard view, or for any other name, as it was first shown. */
export function lookFrom(name: string): void {
  const angles = STANDARD_VIEWS[name];
  const first = firstOrbit();
  orbit.value = angles && first && { ...first, ...angles };
}
