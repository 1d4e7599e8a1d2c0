/** What the lists and viewers have in common in reading keys. */

import { clamp } from "../numbers";

const ROWS_PER_PAGE = 12;

/** Such a key press belongs to the browser. */
export const hasModifier = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

/** Where a key moves a cursor among `count` items that stand `across` to a row, if it is such a key. */
export function cursorAfter(key: string, cursor: number, count: number, across = 1): number | undefined {
  const sideways = across > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
  const steps: Record<string, number | undefined> = {
    ...sideways,
    ArrowDown: across,
    ArrowUp: -across,
    PageDown: ROWS_PER_PAGE * across,
    PageUp: -ROWS_PER_PAGE * across,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  if (step === undefined || count === 0) return undefined;
  return clamp(cursor + step, 0, count - 1);
}
