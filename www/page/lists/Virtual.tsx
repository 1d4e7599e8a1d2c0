import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../numbers";
import { useSize } from "../widgets/hooks";

/** Browsers cap an element's height, so beyond this each scrolled pixel moves the rows by more than one. */
const TALLEST = 8_000_000;

/** Rows drawn beyond each end of what is in sight. */
const SPARE_ROWS = 2;

interface Props extends Omit<JSX.IntrinsicElements["div"], "children" | "ref"> {
  count: number;
  /** Styles have it as `--row`. */
  rowHeight: number;
  /** A row to bring into view whenever this object changes. */
  reveal?: { row: number } | undefined;
  /** The row that the keys act on, and its element, which is named only while it exists. */
  active?: { row: number; id: string } | undefined;
  /** Draws rows `first` up to `end`. */
  children(first: number, end: number): ComponentChildren;
}

/** Where to scroll to from `top`, so that a row is in sight. A near row moves least, and a far one gets context. */
function topToReveal(rowTop: number, rowHeight: number, top: number, height: number): number {
  const isNear = rowTop > top - 2 * rowHeight && rowTop < top + height + rowHeight;
  return isNear ? clamp(top, rowTop + rowHeight - height, rowTop) : rowTop - height / 3;
}

/** Any number of rows, of which only those on screen exist. */
export function Virtual({ count, rowHeight, reveal, active, children, ...attributes }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const { height } = useSize(element);
  const [scrolled, setScrolled] = useState(0);
  const revealed = useRef<object>(null);
  const wholeHeight = count * rowHeight;
  const trackHeight = Math.min(wholeHeight, TALLEST);
  const gearing = trackHeight > height ? (wholeHeight - height) / (trackHeight - height) : 1;
  const trackTop = clamp(scrolled, 0, trackHeight - height);
  const rowsTop = trackTop * gearing;
  const first = Math.max(0, Math.floor(rowsTop / rowHeight) - SPARE_ROWS);
  const end = Math.min(count, first + Math.ceil(height / rowHeight) + 1 + 2 * SPARE_ROWS);
  const isActiveDrawn = active !== undefined && active.row >= first && active.row < end;

  useLayoutEffect(() => {
    if (!reveal || reveal === revealed.current || !element.current || height === 0) return;
    revealed.current = reveal;
    const top = topToReveal(reveal.row * rowHeight, rowHeight, element.current.scrollTop * gearing, height);
    element.current.scrollTop = top / gearing;
    setScrolled(element.current.scrollTop);
  }, [reveal, height === 0]);
  // A browser may move what it hides, without an event.
  useLayoutEffect(() => setScrolled(element.current?.scrollTop ?? 0), [height]);

  return (
    <div
      {...attributes}
      ref={element}
      {...(isActiveDrawn && { "aria-activedescendant": active.id })}
      class={`virtual ${attributes.class ?? ""}`}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${trackHeight}px`, "--row": `${rowHeight}px` }}>
        <div style={{ transform: `translateY(${trackTop + first * rowHeight - rowsTop}px)` }}>
          {children(first, end)}
        </div>
      </div>
    </div>
  );
}
