/** Makes and extends the selection, whose fixed end is always part of what is marked now. */

import { useMemo, useRef } from "preact/hooks";
import type { Span } from "#core";
import { type Marked, showBytes } from "../state/view";

export interface Caret {
  /** An offset to bring into view whenever this object changes. */
  reveal: { offset: number };
  /** Where a key moves from, to extend the selection or to leave it. */
  origin(extend: boolean): number;
  /** Selects a byte or a line, or extends the selection to it. */
  moveTo(piece: Span, extend: boolean): void;
}

/** A selection that the caret made: from the piece that stays to the one that moved. */
interface Stroke {
  span: Span;
  anchor: Span;
  focus: number;
}

const around = (a: Span, b: Span): Span => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
});

export function useCaret(marked: Marked, selection: Span): Caret {
  const last = useRef<Stroke>(null);
  // Any other selection came from a field, a trace or a link, and owes nothing to earlier clicks.
  const own = last.current?.span === marked.span ? last.current : undefined;
  const { start, end } = selection;
  const reveal = useMemo(() => ({ offset: own?.focus ?? start }), [marked]);
  const anchorFor = (piece: Span): Span =>
    own?.anchor ?? (piece.start < start ? selection : { start, end: start });
  return {
    reveal,
    origin: (extend) => own?.focus ?? (extend ? Math.max(start, end - 1) : start),
    moveTo(piece, extend) {
      const anchor = extend ? anchorFor(piece) : piece;
      const span = around(anchor, piece);
      last.current = { span, anchor, focus: piece.start };
      showBytes(marked.file, span);
    },
  };
}
