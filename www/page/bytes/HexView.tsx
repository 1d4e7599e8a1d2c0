import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { range } from "../../shared/collections";
import { ask } from "../engine";
import { Virtual } from "../lists/Virtual";
import { hex } from "../text";
import { useAnswer } from "../widgets/hooks";
import { cursorAfter } from "../widgets/keyboard";
import type { ContentProps } from "./content";
import { anyHolds, holds } from "./spans";

const ACROSS = 16;
/** Bytes are fetched in chunks of this size: one before the lines on screen, and three from there on. */
const CHUNK = 4096;

const letterOf = (byte: number): string => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·");

function classOf(offset: number, { selection, field, unexplained }: ContentProps): string {
  const classes = [];
  if (holds(selection, offset)) classes.push("selected");
  else if (holds(field, offset)) classes.push("within");
  if (anyHolds(unexplained, offset)) classes.push("unexplained");
  return classes.join(" ");
}

function Lines({ first, end, content }: { first: number; end: number; content: ContentProps }): JSX.Element {
  const { file, size } = content;
  const firstChunk = Math.floor((first * ACROSS) / CHUNK);
  const start = Math.max(0, firstChunk - 1) * CHUNK;
  const load = async () => ({ start, bytes: await ask("bytes", file, start, 4 * CHUNK) });
  const { value: loaded } = useAnswer(load, [file, start]);

  const cell = (offset: number, write: (byte: number) => string): JSX.Element => {
    const byte = loaded?.bytes[offset - loaded.start];
    return (
      <span key={offset} data-offset={offset} class={classOf(offset, content)}>
        {byte === undefined ? " " : write(byte)}
      </span>
    );
  };
  const cells = (row: number, write: (byte: number) => string): JSX.Element[] => {
    const offsets = range(row * ACROSS, Math.min(size, (row + 1) * ACROSS));
    return offsets.map((offset) => cell(offset, write));
  };
  const line = (row: number): JSX.Element => (
    <div key={row} class="line">
      <span class="quiet">{hex(row * ACROSS, 8)}</span>
      <span class="digits">{cells(row, (byte) => hex(byte, 2))}</span>
      <span class="letters">{cells(row, letterOf)}</span>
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
    const next = event.altKey ? undefined : cursorAfter(event.key, reveal.offset, size, ACROSS);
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
      {(first, end) => <Lines content={props} first={first} end={end} />}
    </Virtual>
  );
}
