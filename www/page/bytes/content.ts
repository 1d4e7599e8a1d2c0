import type { Span } from "#core";

/** What the hex and the text view are both given. */
export interface ContentProps {
  file: string;
  size: number;
  selection: Span;
  /** The field that holds the selection. */
  field: Span | undefined;
  unexplained: Span[];
  /** An offset to bring into view whenever this object changes. */
  reveal: { offset: number };
  /** `focus` is the end of the selection that moved. */
  onSelect(span: Span, focus?: number): void;
}
