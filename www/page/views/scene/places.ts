/** Where a scene's nodes are in the world, at the frame that `instances` are of. */

import type { ItemView } from "#core";
import { range } from "../../../shared/collections";
import { inWorld } from "../../../shared/instances";
import type { Vector } from "../../state/view";
import { along, between, lengthOf } from "../../viewer/vectors";

/** That of a null or a light, which has no size, in metres. */
const LEAST_RADIUS = 1;

/** Bits 0, 1 and 2 of a corner's position say whether its x, y and z are the greater. None, if it draws nothing. */
export function cornersOf({ extent }: ItemView, node: number, instances: Float32Array): Vector[] {
  if (!extent) return [];
  const [low, high] = extent;
  const corner = (bits: number): Vector => [
    (bits & 1 ? high : low)[0],
    (bits & 2 ? high : low)[1],
    (bits & 4 ? high : low)[2],
  ];
  return range(0, 8).map((bits) => inWorld(instances, node, corner(bits)));
}

export function middleOf({ extent }: ItemView, node: number, instances: Float32Array): Vector {
  const [low, high] = extent ?? [];
  return inWorld(instances, node, low && high ? along(low, between(low, high), 0.5) : [0, 0, 0]);
}

function boxAround(points: Vector[]): [low: Vector, high: Vector] {
  const low: Vector = [Infinity, Infinity, Infinity];
  const high: Vector = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (const axis of [0, 1, 2] as const) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return [low, high];
}

/** Around what some nodes draw, or if that is nothing, around where the first is. */
export function sphereAround(
  items: ItemView[],
  nodes: number[],
  instances: Float32Array,
): { centre: Vector; radius: number } {
  const corners = nodes.flatMap((node) => cornersOf(items[node] as ItemView, node, instances));
  const origin = inWorld(instances, nodes[0] ?? 0, [0, 0, 0]);
  const [low, high] = boxAround(corners.length > 0 ? corners : [origin]);
  const diagonal = between(low, high);
  return { centre: along(low, diagonal, 0.5), radius: lengthOf(diagonal) / 2 || LEAST_RADIUS };
}
