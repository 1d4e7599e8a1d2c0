import type { Span } from "#core";
import type { Caret } from "./caret";

/** What the hex and the text view are both given. */
export interface ContentProps {
  file: string;
  size: number;
  selection: Span;
  /** The field that holds the selection. */
  field: Span | undefined;
  unexplained: Span[];
  caret: Caret;
  /** How many bytes a line of hex has room for. */
  across: number;
}
