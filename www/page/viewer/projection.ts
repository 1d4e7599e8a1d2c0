/** Where things of the world are in a camera's picture, for what the page lays over it. */

import type { PlacedCamera } from "../../shared/painting";
import type { Vector } from "../state/view";
import { along, between, cross, dot, normalised } from "./vectors";

/** From 0 to 1 rightward and downward. */
export type Place = [across: number, down: number];
/** Half the width and half the height of a camera's frame, at a distance of 1. */
export type Lens = [halfWidth: number, halfHeight: number];

/** That of a camera which names none. */
export const USUAL_LENS: Lens = [0.3, 0.3];
/** A line is cut where it comes this much nearer to the camera's plane than its far end is. */
const NEAREST_SHARE = 1e-3;

export class Projection {
  /** The share of the picture's width, and of its height, that the camera's frame fills. */
  readonly frame: [across: number, down: number];
  readonly #eye: Vector;
  readonly #forward: Vector;
  readonly #right: Vector;
  readonly #up: Vector;
  readonly #halfWidth: number;
  readonly #halfHeight: number;

  constructor({ eye, target, aspect, up = [0, 1, 0], lens = USUAL_LENS }: PlacedCamera) {
    this.#eye = eye;
    this.#forward = normalised(between(eye, target));
    this.#right = normalised(cross(up, this.#forward));
    this.#up = cross(this.#forward, this.#right);
    this.#halfWidth = Math.max(lens[0], lens[1] * aspect);
    this.#halfHeight = this.#halfWidth / aspect;
    this.frame = [lens[0] / this.#halfWidth, lens[1] / this.#halfHeight];
  }

  /** Nowhere, if it is behind the camera. */
  placeOf(point: Vector): Place | undefined {
    const depth = this.#depthOf(point);
    if (!(depth > 0)) return undefined;
    const offset = between(this.#eye, point);
    const rightward = dot(offset, this.#right) / (depth * this.#halfWidth);
    const upward = dot(offset, this.#up) / (depth * this.#halfHeight);
    return [(1 + rightward) / 2, (1 - upward) / 2];
  }

  /** The ends of as much of a line as is ahead of the camera. */
  lineOf(from: Vector, to: Vector): [Place, Place] | undefined {
    const farDepth = this.#depthOf(from);
    const nearDepth = this.#depthOf(to);
    if (nearDepth > farDepth) return this.lineOf(to, from);
    const shareAhead = Math.min(1, (farDepth * (1 - NEAREST_SHARE)) / (farDepth - nearDepth));
    const far = this.placeOf(from);
    const near = this.placeOf(along(from, between(from, to), shareAhead));
    return far && near && [far, near];
  }

  #depthOf(point: Vector): number {
    return dot(between(this.#eye, point), this.#forward);
  }
}
