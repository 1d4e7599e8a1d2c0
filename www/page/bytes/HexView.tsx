import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { ask } from "../engine";
import { range, stepped, Virtual } from "../lists/Virtual";
import { hex } from "../text";
import { useAnswer } from "../widgets/hooks";
import type { ContentProps } from "./BytesPanel";
import { anyHolds, holds } from "./spans";

const ACROSS = 16;
const CHUNK = 4096;

function Lines({
  first,
  end,
  file,
  size,
  selection,
  field,
  unexplained,
}: ContentProps & { first: number; end: number }): JSX.Element {
  const start = Math.max(0, Math.floor((first * ACROSS) / CHUNK) - 1) * CHUNK;
  const loaded = useAnswer(
    async () => ({ start, bytes: await ask("bytes", file, start, 4 * CHUNK) }),
    [file, start],
  ).value;
  const cells = (row: number, write: (byte: number) => string): JSX.Element[] =>
    range(row * ACROSS, Math.min(size, (row + 1) * ACROSS)).map((offset) => {
      const byte = loaded?.bytes[offset - loaded.start];
      const state = holds(selection, offset) ? "selected" : holds(field, offset) ? "within" : "";
      return (
        <span
          key={offset}
          data-offset={offset}
          class={anyHolds(unexplained, offset) ? `${state} unexplained` : state}
        >
          {byte === undefined ? " " : write(byte)}
        </span>
      );
    });
  const line = (row: number): JSX.Element => (
    <div key={row} class="line">
      <span class="quiet">{hex(row * ACROSS, 8)}</span>
      <span class="digits">{cells(row, (byte) => hex(byte, 2))}</span>
      <span class="letters">
        {cells(row, (byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·"))}
      </span>
    </div>
  );
  return <>{range(first, end).map(line)}</>;
}

export function HexView(props: ContentProps): JSX.Element {
  const { size, reveal, onSelect } = props;
  const anchor = useRef(0);
  const select = (offset: number, extend: boolean): void => {
    if (!extend) anchor.current = offset;
    onSelect({ start: Math.min(anchor.current, offset), end: Math.max(anchor.current, offset) + 1 }, offset);
  };
  const point = ({ target }: PointerEvent, extend: boolean): void => {
    const offset = target instanceof HTMLElement ? target.dataset.offset : undefined;
    if (offset !== undefined) select(Number(offset), extend);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = event.altKey ? undefined : stepped(event.key, reveal.offset, size, ACROSS);
    if (next === undefined) return;
    event.preventDefault();
    if (!holds(props.selection, anchor.current)) anchor.current = reveal.offset;
    select(next, event.shiftKey);
  };
  const row = useMemo(() => ({ row: Math.floor(reveal.offset / ACROSS) }), [reveal]);
  return (
    <Virtual
      class="hex mono"
      role="application"
      aria-label="Hex view. The arrow keys move, and Shift selects."
      tabIndex={0}
      count={Math.ceil(size / ACROSS)}
      rowHeight={20}
      reveal={row}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => point(event, event.shiftKey)}
      onPointerOver={(event) => event.buttons === 1 && point(event, true)}
    >
      {(first, end) => <Lines {...props} {...{ first, end }} />}
    </Virtual>
  );
}
