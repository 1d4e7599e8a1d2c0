import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Span } from "#core";
import { Facts } from "../details/Facts";
import { ask } from "../engine";
import { range } from "../lists/Virtual";
import { counted, grouped, hex } from "../text";
import { Segments } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";

const MOST_BYTES = 96;
const MOST_VALUES = 12;

const TYPES: [name: string, size: number, read: (view: DataView, at: number, isLittle: boolean) => number][] =
  [
    ["u8", 1, (view, at) => view.getUint8(at)],
    ["i8", 1, (view, at) => view.getInt8(at)],
    ["u16", 2, (view, at, isLittle) => view.getUint16(at, isLittle)],
    ["i16", 2, (view, at, isLittle) => view.getInt16(at, isLittle)],
    ["u32", 4, (view, at, isLittle) => view.getUint32(at, isLittle)],
    ["i32", 4, (view, at, isLittle) => view.getInt32(at, isLittle)],
    ["f32", 4, (view, at, isLittle) => Number(view.getFloat32(at, isLittle).toPrecision(6))],
    ["f64", 8, (view, at, isLittle) => Number(view.getFloat64(at, isLittle).toPrecision(9))],
  ];

/** The selection as every type. One that is too short for a type is read on from its start. */
export function Readings({ file, span: { start, end } }: { file: string; span: Span }): JSX.Element {
  const [order, setOrder] = useState("little");
  const bytes =
    useAnswer(() => ask("bytes", file, start, MOST_BYTES), [file, start]).value ?? new Uint8Array();
  const [view, length] = [
    new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
    Math.max(0, end - start),
  ];
  const facts = TYPES.filter(([, size]) => size <= bytes.length).map(([label, size, read]) => {
    const count = Math.max(1, Math.floor(Math.min(length, bytes.length) / size));
    const values = range(0, Math.min(count, MOST_VALUES)).map((nth) =>
      read(view, nth * size, order === "little"),
    );
    return { label, value: values.join(", ") + (length > values.length * size + size - 1 ? ", …" : "") };
  });
  const text = new TextDecoder("latin1").decode(bytes.subarray(0, length || 1)).replace(/\p{Cc}/gu, "·");
  return (
    <section class="readings" aria-label="Selection" tabIndex={0}>
      <p class="mono">
        0x{hex(start, 1)} ({grouped(start)}), {counted(length, "byte")}
      </p>
      <Segments
        label="Byte order"
        options={[
          ["little", "Little-endian"],
          ["big", "Big-endian"],
        ]}
        value={order}
        onChange={setOrder}
      />
      <Facts facts={[{ label: "text", value: text }, ...facts]} />
    </section>
  );
}
