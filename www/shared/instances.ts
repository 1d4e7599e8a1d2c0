/** Reads the core's array of instances: for each node, the first three rows of its matrix and then its opacity. */

export const ROW_FLOATS = 4;
export const OPACITY_AT = 3 * ROW_FLOATS;
export const INSTANCE_FLOATS = OPACITY_AT + 1;

type Vector = [number, number, number];

function entryOf(instances: Float32Array, node: number): (row: number, column: number) => number {
  return (row, column) => instances[node * INSTANCE_FLOATS + row * ROW_FLOATS + column] ?? 0;
}

export const isVisible = (instances: Float32Array, node: number): boolean =>
  (instances[node * INSTANCE_FLOATS + OPACITY_AT] ?? 0) > 0;

/** Whether its matrix turns fronts inside out. */
export function isMirrored(instances: Float32Array, node: number): boolean {
  const at = entryOf(instances, node);
  const minor = (a: number, b: number): number => at(1, a) * at(2, b) - at(1, b) * at(2, a);
  return at(0, 0) * minor(1, 2) - at(0, 1) * minor(0, 2) + at(0, 2) * minor(0, 1) < 0;
}

/** Where a node puts one of its own points. */
export function inWorld(instances: Float32Array, node: number, [x, y, z]: Vector): Vector {
  const at = entryOf(instances, node);
  const coordinate = (row: number): number => at(row, 0) * x + at(row, 1) * y + at(row, 2) * z + at(row, 3);
  return [coordinate(0), coordinate(1), coordinate(2)];
}
