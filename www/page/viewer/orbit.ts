/** The camera that circles a model, or a scene's own. Coordinates are the model's: +X right, +Y up, +Z away. */

import { computed, signal } from "@preact/signals";
import type { Bounds, FirstView, SceneCamera, Screen } from "#core";
import type { Frame, PlacedCamera } from "../../shared/painting";
import { clamp } from "../numbers";
import { type Orbit, orbit, type Vector } from "../state/view";
import { type Place, Projection, USUAL_LENS } from "./projection";
import { along, between, dot, normalised, scaled } from "./vectors";

const STEEPEST = Math.PI / 2 - 1e-3;
/** A camera's roll wears off as it is turned: by a factor of e in so many radians. */
const LEVELLING_TURN = 0.4;
/** How many radii away a sphere sits well in the usual lens. */
const FITTING_DISTANCE = 4.5;
/** The least and the greatest distance from the target, in radii of the model. */
const NEAREST = 1e-3;
const FARTHEST = 100;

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
/** The camera that a scene is seen through while there is no orbit. */
export const sceneCamera = signal<SceneCamera | undefined>(undefined);
/** What the picture on screen was drawn from. Whatever is laid over it follows this, and so never runs ahead. */
export const drawnFrame = signal<Frame | undefined>(undefined);

function levelAxes({ yaw, pitch }: Pick<Orbit, "yaw" | "pitch">): Record<"right" | "up" | "back", Vector> {
  const { sin, cos } = Math;
  return {
    right: [cos(yaw), 0, sin(yaw)],
    up: [-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)],
    back: [sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)],
  };
}

function axesOf(view: Orbit): Record<"right" | "up" | "back", Vector> {
  const { right, up, back } = levelAxes(view);
  const { roll = 0 } = view;
  return {
    right: along(scaled(right, Math.cos(roll)), up, -Math.sin(roll)),
    up: along(scaled(up, Math.cos(roll)), right, Math.sin(roll)),
    back,
  };
}

function firstOrbit(): Orbit | undefined {
  if (!firstView.value) return undefined;
  const { yaw, pitch, distance, target } = firstView.value;
  return { yaw, pitch, distance, target };
}

/** The orbit that gives the same picture as a scene's camera. */
function orbitOf({ camera, focus }: SceneCamera): Orbit {
  const { eye, target, up = [0, 1, 0], lens } = camera as PlacedCamera;
  const [x, y, z] = normalised(between(target, eye));
  const yaw = Math.atan2(x, -z);
  const pitch = clamp(Math.atan2(y, Math.hypot(x, z)), -STEEPEST, STEEPEST);
  const level = levelAxes({ yaw, pitch });
  const roll = Math.atan2(dot(up, level.right), dot(up, level.up));
  return { yaw, pitch, roll, lens, distance: focus, target: along(eye, level.back, -focus) };
}

function currentOrbit(): Orbit | undefined {
  if (orbit.value) return orbit.value;
  return sceneCamera.value ? orbitOf(sceneCamera.value) : firstOrbit();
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

function cameraOn(view: Orbit): PlacedCamera {
  const { up, back } = axesOf(view);
  const eye = along(view.target, back, view.distance);
  const placed = { eye, target: view.target, light: lightFor(view), aspect: aspect.value };
  return { ...placed, up: view.roll ? up : undefined, lens: view.lens };
}

export const camera = computed((): PlacedCamera | undefined => {
  if (!orbit.value && sceneCamera.value)
    return { ...(sceneCamera.value.camera as PlacedCamera), aspect: aspect.value };
  const view = currentOrbit();
  return view && cameraOn(view);
});

/** Where a point is in the picture on screen. Nowhere, if it is behind the camera. */
export function placeOnScreen(point: Vector): Place | undefined {
  return drawnFrame.value && new Projection(drawnFrame.value.camera).placeOf(point);
}

/** Until it is moved, the camera fits itself to each new mesh or follows the scene's. This stops that. */
export function keepCamera(): void {
  orbit.value = currentOrbit();
}

export function turn(yaw: number, pitch: number): void {
  const view = currentOrbit();
  if (!view) return;
  const roll = view.roll && view.roll * Math.exp(-Math.hypot(yaw, pitch) / LEVELLING_TURN);
  orbit.value = { ...view, roll, yaw: view.yaw + yaw, pitch: clamp(view.pitch + pitch, -STEEPEST, STEEPEST) };
}

/** Moves the model by a share of the picture's height. */
export function slide(across: number, down: number): void {
  const view = currentOrbit();
  if (!view) return;
  const { right, up } = axesOf(view);
  const [halfWidth, halfHeight] = view.lens ?? USUAL_LENS;
  const height = 2 * Math.max(halfHeight, halfWidth / aspect.value) * view.distance;
  const sideways = along(view.target, right, -across * height);
  orbit.value = { ...view, target: along(sideways, up, down * height) };
}

export function approach(factor: number): void {
  const view = currentOrbit();
  if (!view) return;
  const radius = bounds.value?.radius ?? 1;
  // A scene may be kilometres wide, with things of a few centimetres in it.
  const nearest = sceneCamera.value ? NEAREST : radius * NEAREST;
  const farthest = Math.max(radius * FARTHEST, view.distance);
  orbit.value = { ...view, distance: clamp(view.distance / factor, nearest, farthest) };
}

/** Fills the picture with a sphere, from the side that the camera is on. */
export function lookAt(target: Vector, radius: number): void {
  const view = currentOrbit();
  if (view) orbit.value = { yaw: view.yaw, pitch: view.pitch, distance: radius * FITTING_DISTANCE, target };
}

/** Frames the whole mesh from a standard view, or for any other name, as an object is first shown. */
export function lookFrom(name: string): void {
  const angles = STANDARD_VIEWS[name];
  const first = firstOrbit();
  const needsOrbit = angles || sceneCamera.value;
  orbit.value = needsOrbit && first && { ...first, ...angles };
}
