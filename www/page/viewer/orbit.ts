/** The camera that circles a model. Coordinates are LightWave's: +X right, +Y up, +Z away. */

import { computed, signal } from "@preact/signals";
import type { Bounds, Camera } from "#core";
import { type Orbit, orbit, type Vector } from "../state/view";

const STEEPEST = Math.PI / 2 - 1e-3;

export const STANDARD_VIEWS: Record<string, [yaw: number, pitch: number]> = {
  Front: [0, 0],
  Back: [Math.PI, 0],
  Left: [-Math.PI / 2, 0],
  Right: [Math.PI / 2, 0],
  Top: [0, STEEPEST],
  Bottom: [0, -STEEPEST],
};

/** The bounds of the mesh on screen, and its picture's width over its height. */
export const bounds = signal<Bounds | undefined>(undefined);
export const aspect = signal(1);

const limitPitch = (pitch: number): number => Math.max(-STEEPEST, Math.min(STEEPEST, pitch));

function framing({ centre, distance, facing }: Bounds): Orbit {
  const [x, y, z] = facing ?? [0, 0, -1];
  const yaw = Math.abs(y) > 0.95 ? 0 : Math.atan2(x, -z);
  return {
    yaw: yaw + 0.45,
    pitch: Math.max(-1, Math.min(1, Math.asin(Math.max(-1, Math.min(1, y))) + 0.3)),
    distance,
    target: centre,
  };
}

const current = (): Orbit | undefined => orbit.value ?? (bounds.value && framing(bounds.value));

const along = (from: Vector, direction: Vector, length: number): Vector => [
  from[0] + direction[0] * length,
  from[1] + direction[1] * length,
  from[2] + direction[2] * length,
];

function axes({ yaw, pitch }: Orbit): Record<"right" | "up" | "back", Vector> {
  const [sin, cos, rise, run] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return { right: [cos, 0, sin], up: [-sin * rise, run, cos * rise], back: [sin * run, rise, -cos * run] };
}

/** The light rides above the viewer, so that every face in sight gets some. */
export const camera = computed((): Required<Camera> | undefined => {
  const view = current();
  if (!view) return undefined;
  const { right, up, back } = axes(view);
  const reach = 4 * Math.max(view.distance, bounds.value?.distance ?? 0);
  const light = along(along(along(view.target, back, reach), up, 0.55 * reach), right, 0.1 * reach);
  return { eye: along(view.target, back, view.distance), target: view.target, light, aspect: aspect.value };
});

function change(update: (view: Orbit) => Partial<Orbit>): void {
  const view = current();
  if (view) orbit.value = { ...view, ...update(view) };
}

export const turn = (yaw: number, pitch: number): void =>
  change((view) => ({ yaw: view.yaw + yaw, pitch: limitPitch(view.pitch + pitch) }));

/** Moves the model by a share of the picture's shorter side. */
export const slide = (across: number, down: number): void =>
  change((view) => ({
    target: along(
      along(view.target, axes(view).right, -0.6 * across * view.distance),
      axes(view).up,
      0.6 * down * view.distance,
    ),
  }));

export function approach(factor: number): void {
  const radius = bounds.value?.radius ?? 1;
  change(({ distance }) => ({
    distance: Math.max(radius / 1000, Math.min(radius * 100, distance / factor)),
  }));
}

/** Frames the whole mesh from a standard view, or for any other name, as it was first shown. */
export function lookFrom(name: string): void {
  const angles = STANDARD_VIEWS[name];
  orbit.value = angles && bounds.value && { ...framing(bounds.value), yaw: angles[0], pitch: angles[1] };
}
