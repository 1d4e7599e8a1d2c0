import { useState } from "preact/hooks";
import type { Query, Row } from "#core";
import { ask } from "../engine";
import { revision } from "../state/catalog";
import { useAnswer } from "../widgets/hooks";

/** Rows are fetched in multiples of this, with one page to spare on each side. */
const PAGE = 32;

export interface Rows {
  total: number;
  isStale: boolean;
  at(index: number): Row | undefined;
  /** Says which rows are on screen. */
  want(first: number, end: number): void;
}

/** A window on a list that stays in the worker. */
export function useRows(query: Query): Rows {
  const [{ start, count }, setWindow] = useState({ start: 0, count: 3 * PAGE });
  const { value, isStale } = useAnswer(
    async () => ({ start, ...(await ask("list", query, start, count)) }),
    [JSON.stringify(query), start, count, revision.value],
  );
  return {
    total: value?.total ?? 0,
    isStale,
    at: (index) => value?.rows[index - value.start],
    want(first, end) {
      const isCovered = first >= start && end <= start + count - PAGE / 2;
      if (isCovered) return;
      const firstPage = Math.max(0, Math.floor(first / PAGE) - 1);
      const endPage = Math.ceil(end / PAGE) + 1;
      setWindow({ start: firstPage * PAGE, count: (endPage - firstPage) * PAGE });
    },
  };
}
