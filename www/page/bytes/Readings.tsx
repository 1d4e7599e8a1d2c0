import type { JSX } from "preact";
import type { Fact, Span } from "#core";
import { range } from "../../shared/collections";
import { Facts } from "../details/Facts";
import { Virtual } from "../lists/Virtual";
import { useSwitch } from "../state/switches";
import { counted, grouped, hex } from "../text";
import { type Option, Select } from "../widgets/controls";
import { TEXT, TYPES, type ValueType, valuesOf } from "./numbers";
import { lengthOf } from "./spans";
import { useBytesNear } from "./window";

/** A selection up to this long is read as every type at once, and a longer one as one type. */
const FEW_BYTES = 16;

const ORDERS: Option[] = [
  ["little", "Little-endian"],
  ["big", "Big-endian"],
];
const TYPE_NAMES = TYPES.map(({ name }): Option => [name, name]);

interface Reading {
  file: string;
  span: Span;
  isLittleEndian: boolean;
}

function EveryType({ file, span, isLittleEndian }: Reading): JSX.Element {
  const bytesAt = useBytesNear(file, span.start);
  const factOf = (type: ValueType): Fact => {
    // A selection that is too short for a type is read on past its end.
    const values = valuesOf(type, bytesAt(span.start, Math.max(lengthOf(span), type.size)), isLittleEndian);
    return { label: type.name, value: values.join(type === TEXT ? "" : ", ") };
  };
  return <Facts facts={TYPES.map(factOf).filter(({ value }) => value)} />;
}

interface LinesProps extends Reading {
  type: ValueType;
  first: number;
  end: number;
}

/** Each starts with the position of its first value. */
function Lines({ file, span, isLittleEndian, type, first, end }: LinesProps): JSX.Element {
  const lineBytes = type.size * type.across;
  const bytesAt = useBytesNear(file, span.start + first * lineBytes);
  const line = (row: number): JSX.Element => {
    const start = span.start + row * lineBytes;
    const values = valuesOf(type, bytesAt(start, Math.min(lineBytes, span.end - start)), isLittleEndian);
    return (
      <div key={row} class="line">
        <span class="quiet number">{row * type.across}</span>
        <span class="values" style={{ "--across": type.across }}>
          {values.map((value, at) => (
            <span key={at}>{value}</span>
          ))}
        </span>
      </div>
    );
  };
  return <>{range(first, end).map(line)}</>;
}

function OneType({ type, ...reading }: Reading & { type: ValueType }): JSX.Element {
  const length = lengthOf(reading.span);
  const count = Math.floor(length / type.size);
  const leftOver = length % type.size;
  return (
    <>
      <Virtual
        key={`${reading.span.start} ${type.name}`}
        class="mono"
        role="group"
        aria-label="Values"
        tabIndex={0}
        count={Math.ceil(count / type.across)}
        rowHeight={20}
      >
        {(first, end) => <Lines {...reading} {...{ type, first, end }} />}
      </Virtual>
      <p class="quiet small">
        {counted(count, "value")}
        {leftOver > 0 && ` and ${counted(leftOver, "byte")}`}
      </p>
    </>
  );
}

/** Nothing for a few bytes. Whole words are taken for floats until a type is chosen. */
function typeFor(length: number, hasHeaders: boolean, chosen: string): ValueType | undefined {
  const name = chosen || (length % 4 === 0 && !hasHeaders ? "f32" : "u8");
  return length > FEW_BYTES ? (TYPES.find((type) => type.name === name) ?? TEXT) : undefined;
}

interface Props {
  file: string;
  selection: Span;
  /** The part of it that holds values, which is less than all for a block. */
  body: Span;
  /** Whether it is a block of blocks, whose headers are no numbers. */
  hasHeaders: boolean;
  /** The file's own byte order. */
  isBigEndian: boolean;
}

/** The selection as text and as numbers. */
export function Readings({ file, selection, body, hasHeaders, isBigEndian }: Props): JSX.Element {
  const [isSwapped, setIsSwapped] = useSwitch("otherByteOrder", false);
  const [chosenType, chooseType] = useSwitch("valueType", "");
  const type = typeFor(lengthOf(body), hasHeaders, chosenType);
  const reading = { file, span: body, isLittleEndian: isBigEndian === isSwapped };
  const headerBytes = body.start - selection.start;
  return (
    <section class="readings" aria-label="Selection" tabIndex={0}>
      <p class="place">
        <span class="mono">
          0x{hex(selection.start, 1)} ({grouped(selection.start)}), {counted(lengthOf(selection), "byte")}
        </span>{" "}
        {headerBytes > 0 && <span class="quiet small">skipping {headerBytes} of header</span>}
      </p>
      <div class="row">
        <Select
          label="Order"
          options={ORDERS}
          value={reading.isLittleEndian ? "little" : "big"}
          onChange={(order) => setIsSwapped((order === "big") !== isBigEndian)}
        />
        {type && <Select label="Type" options={TYPE_NAMES} value={type.name} onChange={chooseType} />}
      </div>
      {type ? <OneType {...reading} type={type} /> : <EveryType {...reading} />}
    </section>
  );
}
