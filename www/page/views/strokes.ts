/** The geometry of a gauge's lines, in the units of its frame. */

import type { Drawing, Stroke } from "#core";
import { clamp } from "../numbers";
import type { Pixel } from "../state/view";

export type Point = [x: number, y: number];

/** A point on one of the lines. */
export interface OnLine {
  stroke: Stroke;
  point: Point;
}

const between = ([ax, ay]: Point, [bx, by]: Point, share: number): Point => [
  ax + (bx - ax) * share,
  ay + (by - ay) * share,
];

function nearestBetween(from: Point, to: Point, [x, y]: Point): Point {
  const across = to[0] - from[0];
  const down = to[1] - from[1];
  const share = ((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2);
  return between(from, to, clamp(share || 0, 0, 1));
}

/** Of lines that are equally near, the one on top. */
export function nearestOnLine({ strokes }: Drawing, place: Point): OnLine | undefined {
  let nearest: OnLine | undefined;
  let leastDistance = Number.POSITIVE_INFINITY;
  for (const stroke of strokes) {
    for (const [at, from] of stroke.points.entries()) {
      const point = nearestBetween(from, stroke.points[at + 1] ?? from, place);
      const distance = Math.hypot(point[0] - place[0], point[1] - place[1]);
      if (distance > leastDistance) continue;
      nearest = { stroke, point };
      leastDistance = distance;
    }
  }
  return nearest;
}

/** Halfway along a line's first piece, away from the ends that it may share. */
export function startOf(stroke: Stroke): OnLine {
  const [first = [0, 0], second = first] = stroke.points;
  return { stroke, point: between(first, second, 0.5) };
}

/** The pixel of the gauge's picture that holds a point. */
export const pixelAt = ({ frame: [left, top], scale }: Drawing, [x, y]: Point): Pixel => [
  Math.floor((x - left) * scale),
  Math.floor((y - top) * scale),
];

export const middleOf = ({ frame: [left, top], scale }: Drawing, [column, row]: Pixel): Point => [
  left + (column + 0.5) / scale,
  top + (row + 0.5) / scale,
];
