/** The ways to read bytes that mean nothing yet. */

import { range } from "../../shared/collections";

export interface ValueType {
  name: string;
  size: number;
  /** How many fit on a line. */
  across: number;
  read(view: DataView, at: number, isLittleEndian: boolean): number | string;
}

const rounded = (number: number, digits: number): number => Number(number.toPrecision(digits));

const latin1 = new TextDecoder("latin1");
const letterOf = (byte: number): string => latin1.decode(Uint8Array.of(byte)).replace(/\p{Cc}/u, "·");

export const TEXT: ValueType = {
  name: "text",
  size: 1,
  across: 24,
  read: (view, at) => letterOf(view.getUint8(at)),
};

export const TYPES: ValueType[] = [
  TEXT,
  { name: "u8", size: 1, across: 8, read: (view, at) => view.getUint8(at) },
  { name: "i8", size: 1, across: 6, read: (view, at) => view.getInt8(at) },
  { name: "u16", size: 2, across: 4, read: (view, at, isLittle) => view.getUint16(at, isLittle) },
  { name: "i16", size: 2, across: 4, read: (view, at, isLittle) => view.getInt16(at, isLittle) },
  { name: "u32", size: 4, across: 3, read: (view, at, isLittle) => view.getUint32(at, isLittle) },
  { name: "i32", size: 4, across: 3, read: (view, at, isLittle) => view.getInt32(at, isLittle) },
  {
    name: "f32",
    size: 4,
    across: 3,
    read: (view, at, isLittle) => rounded(view.getFloat32(at, isLittle), 6),
  },
  {
    name: "f64",
    size: 8,
    across: 2,
    read: (view, at, isLittle) => rounded(view.getFloat64(at, isLittle), 9),
  },
];

/** Every whole value in some bytes. */
export function valuesOf(type: ValueType, bytes: Uint8Array, isLittleEndian: boolean): string[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = Math.floor(bytes.length / type.size);
  return range(0, count).map((nth) => String(type.read(view, nth * type.size, isLittleEndian)));
}
