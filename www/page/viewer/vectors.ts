import type { Vector } from "../state/view";

export const along = (from: Vector, direction: Vector, length: number): Vector => [
  from[0] + direction[0] * length,
  from[1] + direction[1] * length,
  from[2] + direction[2] * length,
];

export const scaled = (vector: Vector, factor: number): Vector => along([0, 0, 0], vector, factor);

export const between = (from: Vector, to: Vector): Vector => along(to, from, -1);

export const lengthOf = (vector: Vector): number => Math.hypot(...vector);

export const normalised = (vector: Vector): Vector => scaled(vector, 1 / lengthOf(vector));

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
