import { createContext } from "preact";
import type { Comparison } from "#core";
import type { Answer } from "../../../shared/protocol";
import { ask } from "../../engine";
import { labelOf, type Pair } from "./pair";

/** Who answers about the two things that are compared. Each may be in a catalog of its own. */
export interface Comparer {
  askLeft: typeof ask;
  askRight: typeof ask;
  compare(pair: Pair): Promise<Comparison>;
  difference(pair: Pair): Promise<Answer<"difference">>;
  labels(pair: Pair): [left: string, right: string];
}

const AMONG_OPEN_FILES: Comparer = {
  askLeft: ask,
  askRight: ask,
  compare: ({ left, right }) => ask("compare", left, right),
  difference: ({ left, right }) => ask("difference", left, right),
  labels: ({ left, right }) => [labelOf(left), labelOf(right)],
};

export const Comparing = createContext(AMONG_OPEN_FILES);
