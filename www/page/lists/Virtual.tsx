import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "../widgets/hooks";

/** Browsers cap an element's height, so beyond this each scrolled pixel moves the rows by more than one. */
const TALLEST = 8_000_000;

interface Props extends Omit<JSX.IntrinsicElements["div"], "children" | "ref"> {
  count: number;
  rowHeight: number;
  /** A row to bring into view whenever this object changes. */
  reveal?: { row: number } | undefined;
  /** Draws rows `first` up to `end`. */
  children(first: number, end: number): ComponentChildren;
}

/** Any number of rows, of which only those on screen exist. */
export function Virtual({ count, rowHeight, reveal, children, ...attributes }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const { height } = useSize(element);
  const [scrolled, setScrolled] = useState(0);
  const [whole, track] = [count * rowHeight, Math.min(count * rowHeight, TALLEST)];
  const gearing = track > height ? (whole - height) / (track - height) : 1;
  const top = Math.max(0, Math.min(scrolled, track - height));
  const first = Math.max(0, Math.floor((top * gearing) / rowHeight) - 2);
  const end = Math.min(count, first + Math.ceil(height / rowHeight) + 5);

  useLayoutEffect(() => {
    if (!reveal || !element.current || height === 0) return;
    const [start, seen] = [reveal.row * rowHeight, element.current.scrollTop * gearing];
    const isNear = start > seen - 2 * rowHeight && start < seen + height + rowHeight;
    const wanted = isNear ? Math.max(Math.min(seen, start), start + rowHeight - height) : start - height / 3;
    element.current.scrollTop = wanted / gearing;
    setScrolled(element.current.scrollTop);
  }, [reveal, height === 0]);

  return (
    <div
      {...attributes}
      ref={element}
      class={`virtual ${attributes.class ?? ""}`}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${track}px` }}>
        <div style={{ transform: `translateY(${top + first * rowHeight - top * gearing}px)` }}>
          {children(first, end)}
        </div>
      </div>
    </div>
  );
}

export const range = (first: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);

/** Where a key moves a cursor among `count` items that stand `across` to a row, if it is such a key. */
export function stepped(key: string, at: number, count: number, across = 1): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: across,
    ArrowUp: -across,
    PageDown: 12 * across,
    PageUp: -12 * across,
    Home: -count,
    End: count,
  };
  const step = across > 1 ? { ...steps, ArrowLeft: -1, ArrowRight: 1 }[key] : steps[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, at + step));
}
