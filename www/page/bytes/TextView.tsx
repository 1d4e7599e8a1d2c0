import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Span } from "#core";
import { ask } from "../engine";
import { range, stepped, Virtual } from "../lists/Virtual";
import { plain } from "../text";
import { useAnswer } from "../widgets/hooks";
import type { ContentProps } from "./BytesPanel";
import { anyHolds, indexAt } from "./spans";

const MOST_SHOWN = 2000;

/** Each line with its ending. In a one-byte encoding, a character's position is its byte's. */
function linesOf(bytes: Uint8Array): Span[] {
  const lines = new TextDecoder("latin1").decode(bytes).matchAll(/[^\r\n]*(?:\r\0?\n|\r|\n)|[^\r\n]+/g);
  return Array.from(lines, (line) => ({ start: line.index, end: line.index + line[0].length }));
}

export function TextView({
  file,
  size,
  selection,
  unexplained,
  reveal,
  onSelect,
}: ContentProps): JSX.Element {
  const bytes = useAnswer(() => ask("bytes", file, 0, size), [file]).value;
  const lines = useMemo(() => (bytes ? linesOf(bytes) : []), [bytes]);
  const current = useMemo(() => ({ row: indexAt(lines, reveal.offset) }), [lines, reveal]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = lines[stepped(event.key, current.row, lines.length) ?? -1];
    if (!next) return;
    event.preventDefault();
    onSelect(next);
  };
  const drawLine = (row: number): JSX.Element => {
    const span = lines[row] as Span;
    const text = new TextDecoder().decode(
      bytes?.subarray(span.start, Math.min(span.end, span.start + MOST_SHOWN)),
    );
    const state = span.start < selection.end && selection.start < span.end ? "selected" : "";
    return (
      <div key={row} class="line" onPointerDown={() => onSelect(span)}>
        <span class="quiet number">{row + 1}</span>
        <span class={anyHolds(unexplained, span.start) ? `${state} unexplained` : state}>
          {plain(text.replace(/[\r\n\0]/g, "").replaceAll("\t", "    "))}
        </span>
      </div>
    );
  };
  return (
    <Virtual
      class="hex text mono"
      role="application"
      aria-label="Text view. The arrow keys move."
      tabIndex={0}
      count={lines.length}
      rowHeight={20}
      reveal={current}
      onKeyDown={onKeyDown}
    >
      {(first, end) => range(first, end).map(drawLine)}
    </Virtual>
  );
}
