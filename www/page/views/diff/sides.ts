/** The two archives of a diff, of which one is the open files. */

import type { Address, Both, Comparison, Diff, Fact } from "#core";
import { ask } from "../../engine";
import { askOther, callWith } from "../../engine/other";
import type { OtherArchive } from "../../state/diff";
import type { Comparer } from "../compare/comparer";

export interface Side {
  age: "old" | "new";
  name: string;
  /** Whether its files are the open ones, which the rest of the page can show. */
  isOpen: boolean;
  ask: typeof ask;
  /** Where its catalog has something that the diff names. */
  locate(address: Address): Address;
}

export interface Sides extends Both<Side> {
  comparer: Comparer;
}

type Holder = Omit<Side, "age" | "locate">;

function sideOf(age: Side["age"], holder: Holder, root: string): Side {
  return { ...holder, age, locate: (address) => ({ ...address, path: root + address.path }) };
}

/** The pane of bytes shows only open files, so the other archive's facts must not lead to it. */
function withBytesOfOpenSide(comparison: Comparison, isSwapped: boolean): Comparison {
  const placeless = (fact: Fact | undefined): Fact | undefined => {
    if (!fact) return undefined;
    const { file: _, ...rest } = fact;
    return rest;
  };
  const side = isSwapped ? "left" : "right";
  const changes = comparison.changes.map((change) => ({ ...change, [side]: placeless(change[side]) }));
  return { ...comparison, changes };
}

export function sidesOf(archive: OtherArchive, isSwapped: boolean, roots: Diff["roots"]): Sides {
  const open: Holder = { name: "the open files", isOpen: true, ask };
  const other: Holder = {
    name: archive.name,
    isOpen: false,
    ask: (question, ...args) => askOther(archive, question, ...args),
  };
  const older = sideOf("old", isSwapped ? other : open, roots.old);
  const newer = sideOf("new", isSwapped ? open : other, roots.new);
  const comparer: Comparer = {
    askLeft: older.ask,
    askRight: newer.ask,
    async compare({ left, right }) {
      const paths = { old: left.path, new: right.path };
      const comparison = await callWith(archive, (api) => api.compareAcross(isSwapped, paths));
      return withBytesOfOpenSide(comparison, isSwapped);
    },
    difference: ({ left, right }) =>
      callWith(archive, (api) => api.differenceAcross(isSwapped, { old: left, new: right })),
    labels: () => ["old", "new"],
  };
  return { old: older, new: newer, comparer };
}
