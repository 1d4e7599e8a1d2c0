import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Span } from "#core";
import { range } from "../../shared/collections";
import { ask } from "../engine";
import { Virtual } from "../lists/Virtual";
import { counted, plain } from "../text";
import { useAnswer } from "../widgets/hooks";
import { cursorAfter } from "../widgets/keyboard";
import type { ContentProps } from "./content";
import { anyHolds, indexAt, lengthOf, overlaps } from "./spans";

const MOST_LINE_BYTES = 2000;

/** Each line with its ending. In a one-byte encoding, a character's position is its byte's. */
function linesOf(bytes: Uint8Array): Span[] {
  const lines = new TextDecoder("latin1").decode(bytes).matchAll(/[^\r\n]*(?:\r\0?\n|\r|\n)|[^\r\n]+/g);
  return Array.from(lines, (line) => ({ start: line.index, end: line.index + line[0].length }));
}

function textOf(bytes: Uint8Array, line: Span): string {
  const shown = bytes.subarray(line.start, Math.min(line.end, line.start + MOST_LINE_BYTES));
  const decoded = new TextDecoder().decode(shown);
  const text = plain(decoded.replace(/[\r\n\0]/g, "").replaceAll("\t", "    "));
  const leftOut = lengthOf(line) - shown.length;
  return leftOut > 0 ? `${text} … and ${counted(leftOut, "byte")} more, which Hex shows` : text;
}

export function TextView({ file, size, selection, unexplained, caret }: ContentProps): JSX.Element {
  const { value: bytes } = useAnswer(() => ask("bytes", file, 0, size), [file]);
  const lines = useMemo(() => (bytes ? linesOf(bytes) : []), [bytes]);
  const current = useMemo(() => ({ row: indexAt(lines, caret.reveal.offset) }), [lines, caret.reveal]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = cursorAfter(event.key, indexAt(lines, caret.origin(event.shiftKey)), lines.length);
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    caret.moveTo(lines[next] as Span, event.shiftKey);
  };
  const drawLine = (row: number): JSX.Element => {
    const span = lines[row] as Span;
    const state = overlaps(span, selection) ? "selected" : "";
    return (
      <div key={row} class="line" onPointerDown={(event) => caret.moveTo(span, event.shiftKey)}>
        <span class="quiet number">{row + 1}</span>
        <span class={anyHolds(unexplained, span.start) ? `${state} unexplained` : state}>
          {bytes && textOf(bytes, span)}
        </span>
      </div>
    );
  };
  return (
    <Virtual
      class="hex text mono"
      role="application"
      aria-label="Text view. The arrow keys move, and Shift selects."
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
