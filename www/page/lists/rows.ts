import pLimit from "p-limit";
import { useState } from "preact/hooks";
import type { Query, Row } from "#core";
import { ask } from "../engine";
import { revision } from "../state/catalog";
import { attempt } from "../state/notices";
import { useAnswer } from "../widgets/hooks";

/** Rows are fetched in multiples of this, with one page to spare on each side. */
const PAGE = 32;

export interface Rows {
  total: number;
  isStale: boolean;
  /** Why there are none, if they could not be listed. */
  problem: string | undefined;
  at(index: number): Row | undefined;
  /** Says which rows are on screen. */
  want(first: number, end: number): void;
}

export async function fetchRow(query: Query, index: number): Promise<Row | undefined> {
  const { rows } = await ask("list", query, index, 1);
  return rows[0];
}

/** A window on a list that stays in the worker. */
export function useRows(query: Query): Rows {
  const [{ start, count }, setWindow] = useState({ start: 0, count: 3 * PAGE });
  const { value, problem, isStale } = useAnswer(
    async () => ({ start, ...(await ask("list", query, start, count)) }),
    [JSON.stringify(query), start, count, revision.value],
  );
  return {
    total: value?.total ?? 0,
    isStale,
    problem,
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

/** Acts on rows in the order that they were asked for: at once if nothing must be fetched. */
export function useRowsInTurn(query: Query, rows: Rows): (index: number, act: (row: Row) => unknown) => void {
  const [inTurn] = useState(() => pLimit(1));
  return (index, act) => {
    const isWaiting = rows.isStale || inTurn.activeCount + inTurn.pendingCount > 0;
    const atHand = isWaiting ? undefined : rows.at(index);
    if (atHand) {
      act(atHand);
      return;
    }
    const fetchAndAct = async (): Promise<void> => {
      const fetched = await fetchRow(query, index);
      if (fetched) act(fetched);
    };
    attempt("That row could not be read.", () => inTurn(fetchAndAct));
  };
}
