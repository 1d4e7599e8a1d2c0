import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { range } from "../../shared/collections";
import { Virtual } from "../lists/Virtual";
import { hex } from "../text";
import { cursorAfter } from "../widgets/keyboard";
import type { ContentProps } from "./content";
import { anyHolds, holds } from "./spans";
import { useBytesNear } from "./window";

const letterOf = (byte: number): string => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·");

function classOf(offset: number, { selection, field, unexplained }: ContentProps): string {
  const classes = [];
  if (holds(selection, offset)) classes.push("selected");
  else if (holds(field, offset)) classes.push("within");
  if (anyHolds(unexplained, offset)) classes.push("unexplained");
  return classes.join(" ");
}

function Lines({ first, end, content }: { first: number; end: number; content: ContentProps }): JSX.Element {
  const { file, size, across } = content;
  const bytesAt = useBytesNear(file, first * across);

  const cell = (offset: number, write: (byte: number) => string): JSX.Element => {
    const [byte] = bytesAt(offset, 1);
    return (
      <span key={offset} data-offset={offset} class={classOf(offset, content)}>
        {byte === undefined ? " " : write(byte)}
      </span>
    );
  };
  const cells = (row: number, write: (byte: number) => string): JSX.Element[] => {
    const offsets = range(row * across, Math.min(size, (row + 1) * across));
    return offsets.map((offset) => cell(offset, write));
  };
  const line = (row: number): JSX.Element => (
    <div key={row} class="line">
      <span class="quiet">{hex(row * across, 8)}</span>
      <span class="digits">{cells(row, (byte) => hex(byte, 2))}</span>
      <span class="letters">{cells(row, letterOf)}</span>
    </div>
  );
  return <>{range(first, end).map(line)}</>;
}

export function HexView(props: ContentProps): JSX.Element {
  const { size, caret, across } = props;
  const moveTo = (offset: number, extend: boolean): void =>
    caret.moveTo({ start: offset, end: offset + 1 }, extend);
  const point = ({ target }: PointerEvent, extend: boolean): void => {
    const offset = target instanceof HTMLElement ? target.dataset.offset : undefined;
    if (offset !== undefined) moveTo(Number(offset), extend);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = cursorAfter(event.key, caret.origin(event.shiftKey), size, across);
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    moveTo(next, event.shiftKey);
  };
  // A drag that began elsewhere selects nothing on its way across.
  const isDragging = useRef(false);
  const onPointerDown = (event: PointerEvent): void => {
    isDragging.current = true;
    addEventListener("pointerup", () => (isDragging.current = false), { once: true });
    point(event, event.shiftKey);
  };
  const row = useMemo(() => ({ row: Math.floor(caret.reveal.offset / across) }), [caret.reveal, across]);
  return (
    <Virtual
      class="hex mono"
      role="application"
      aria-label="Hex view. The arrow keys move, and Shift selects."
      tabIndex={0}
      count={Math.ceil(size / across)}
      rowHeight={20}
      reveal={row}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerOver={(event) => isDragging.current && event.buttons === 1 && point(event, true)}
    >
      {(first, end) => <Lines content={props} first={first} end={end} />}
    </Virtual>
  );
}
