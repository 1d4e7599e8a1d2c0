import type { Span } from "#core";

export const lengthOf = ({ start, end }: Span): number => end - start;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const holds = (span: Span | undefined, offset: number): boolean =>
  span !== undefined && offset >= span.start && offset < span.end;

/** The position of the span that holds an offset, or of the next one, among spans in order. */
export function indexAt(spans: Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const anyHolds = (spans: Span[], offset: number): boolean =>
  holds(spans[indexAt(spans, offset)], offset);
