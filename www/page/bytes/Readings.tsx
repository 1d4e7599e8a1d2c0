import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fact, Span } from "#core";
import { range } from "../../shared/collections";
import { Facts } from "../details/Facts";
import { ask } from "../engine";
import { counted, grouped, hex } from "../text";
import { Segments } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";

const MOST_BYTES = 96;
const MOST_VALUES = 12;

interface NumberType {
  name: string;
  size: number;
  read(view: DataView, at: number, isLittleEndian: boolean): number;
}

const rounded = (number: number, digits: number): number => Number(number.toPrecision(digits));

const TYPES: NumberType[] = [
  { name: "u8", size: 1, read: (view, at) => view.getUint8(at) },
  { name: "i8", size: 1, read: (view, at) => view.getInt8(at) },
  { name: "u16", size: 2, read: (view, at, isLittle) => view.getUint16(at, isLittle) },
  { name: "i16", size: 2, read: (view, at, isLittle) => view.getInt16(at, isLittle) },
  { name: "u32", size: 4, read: (view, at, isLittle) => view.getUint32(at, isLittle) },
  { name: "i32", size: 4, read: (view, at, isLittle) => view.getInt32(at, isLittle) },
  { name: "f32", size: 4, read: (view, at, isLittle) => rounded(view.getFloat32(at, isLittle), 6) },
  { name: "f64", size: 8, read: (view, at, isLittle) => rounded(view.getFloat64(at, isLittle), 9) },
];

/** `bytes` start at the selection, which is `length` long. One too short for a type is read on past its end. */
function asNumbers(type: NumberType, bytes: Uint8Array, length: number, isLittleEndian: boolean): Fact {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const selected = Math.max(1, Math.floor(length / type.size));
  const shown = Math.min(selected, Math.floor(bytes.length / type.size), MOST_VALUES);
  const values = range(0, shown).map((nth) => type.read(view, nth * type.size, isLittleEndian));
  return { label: type.name, value: values.join(", ") + (selected > shown ? ", …" : "") };
}

function asText(bytes: Uint8Array, length: number): Fact {
  const decoded = new TextDecoder("latin1").decode(bytes.subarray(0, length || 1));
  return { label: "text", value: decoded.replace(/\p{Cc}/gu, "·") + (length > MOST_BYTES ? "…" : "") };
}

/** The selection as text and as every type of number. */
export function Readings({ file, span: { start, end } }: { file: string; span: Span }): JSX.Element {
  const [order, setOrder] = useState("little");
  const { value: bytes = new Uint8Array() } = useAnswer(
    () => ask("bytes", file, start, MOST_BYTES),
    [file, start],
  );
  const length = Math.max(0, end - start);
  const types = TYPES.filter(({ size }) => size <= bytes.length);
  const numbers = types.map((type) => asNumbers(type, bytes, length, order === "little"));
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
      <Facts facts={[asText(bytes, length), ...numbers]} />
    </section>
  );
}
