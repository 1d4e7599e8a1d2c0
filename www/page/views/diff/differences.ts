/** A diff as one list, with what is broken first. */

import type { ChangedChain, ChangedFile, Diff, Shift } from "#core";
import { spaced } from "../../text";
import type { Tone } from "../../widgets/marks";

interface Named {
  /** Tells it from the others, in this diff and in a later one. */
  key: string;
  name: string;
  note?: string;
}

export type Difference = Named &
  (
    | { group: Shift; chain: ChangedChain }
    | { group: "changed"; file: ChangedFile }
    | { group: "unreadable" | "added" | "removed" }
  );

export type Group = Difference["group"];

interface Words {
  /** What its rows are. */
  noun: "file" | "chain";
  /** What became of them. */
  fate: string;
  tone: Tone;
}

export const GROUPS: Record<Group, Words> = {
  unreadable: { noun: "file", fate: "not compared", tone: "error" },
  broke: { noun: "chain", fate: "broke", tone: "error" },
  mended: { noun: "chain", fate: "mended", tone: "ok" },
  altered: { noun: "chain", fate: "altered", tone: "plain" },
  changed: { noun: "file", fate: "changed", tone: "warning" },
  added: { noun: "file", fate: "added", tone: "plain" },
  removed: { noun: "file", fate: "removed", tone: "plain" },
};

export function captionOf(group: Group, count: number): string {
  const { noun, fate } = GROUPS[group];
  return `${noun}${count === 1 ? "" : "s"} ${fate}`;
}

const named = (group: Group, name: string): Named => ({ key: `${group} ${name}`, name });

function ofChain(chain: ChangedChain): Difference {
  const { shift, reference, from, to, starts } = chain;
  const key = `${shift} ${reference} ${starts.new.part}`;
  return { group: shift, key, name: reference, note: `${spaced(from)} → ${spaced(to)}`, chain };
}

const ofChanged = (file: ChangedFile): Difference => ({
  ...named("changed", file.paths.new),
  group: "changed",
  file,
});

const ofPath = (group: "unreadable" | "added" | "removed", path: string, note = ""): Difference => ({
  ...named(group, path),
  group,
  note,
});

export const differencesOf = (diff: Diff): Difference[] => [
  ...diff.unreadable.map(({ path, reason }) => ofPath("unreadable", path, reason)),
  ...diff.chains.map(ofChain),
  ...diff.details.map(ofChanged),
  ...diff.added.map((path) => ofPath("added", path)),
  ...diff.removed.map((path) => ofPath("removed", path)),
];

/** Those of one group, or of all, whose names hold some text. */
export function narrowed(all: Difference[], group: string | undefined, text = ""): Difference[] {
  const wanted = text.trim().toLowerCase();
  const inGroup = group ? all.filter((difference) => difference.group === group) : all;
  return wanted ? inGroup.filter(({ name }) => name.toLowerCase().includes(wanted)) : inGroup;
}
