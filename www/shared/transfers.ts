import { transfer } from "comlink";

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  if (value && typeof value === "object") return Object.values(value).flatMap(buffersIn);
  return [];
}

/** Marks a value's typed arrays to be moved to the other thread, instead of copied. */
export const moved = <Value>(value: Value): Value => transfer(value, buffersIn(value));
