/** A workspace as a set of entries, each of which is known by its text. */

import type { StoredFile } from "#core";
import type { Workspace } from "../engine/journal";

const LISTS = ["marks", "substitutes", "picks", "palettes"] as const;

export type Entry = Workspace[(typeof LISTS)[number]][number];

export const textOf = (entry: Entry): string => JSON.stringify(entry);

export const entriesOf = (workspace: Workspace): Entry[] => LISTS.flatMap((list): Entry[] => workspace[list]);

/** A palette names two files, and any other entry one. */
export const filesOf = (entry: Entry): StoredFile[] =>
  "from" in entry ? [entry.file, entry.from] : [entry.file];

export const textsOf = (workspace: Workspace): Set<string> => new Set(entriesOf(workspace).map(textOf));

export function only(workspace: Workspace, isKept: (entry: Entry) => boolean): Workspace {
  const lists = LISTS.map((list) => [list, (workspace[list] as Entry[]).filter(isKept)]);
  return { ...workspace, ...Object.fromEntries(lists) };
}

/** The entries of `from` that `other` lacks. */
export function lackedBy(other: Workspace, from: Workspace): Workspace {
  const texts = textsOf(other);
  return only(from, (entry) => !texts.has(textOf(entry)));
}

/** The entries of the first, and then those that only the second has. */
export function union(first: Workspace, second: Workspace): Workspace {
  const known = textsOf(first);
  const rest = only(second, (entry) => !known.has(textOf(entry)));
  const lists = LISTS.map((list) => [list, [...first[list], ...rest[list]]]);
  return { ...first, ...Object.fromEntries(lists) };
}

export function haveSameEntries(one: Workspace, other: Workspace): boolean {
  const ones = textsOf(one);
  const others = textsOf(other);
  return ones.size === others.size && [...ones].every((text) => others.has(text));
}

/**
 * What two workspaces have made of `base`: all that either added, without all that either removed.
 * If both changed one mark, both entries stay, and the core shows the second's note below the first's.
 */
export function merged(base: Workspace, first: Workspace, second: Workspace): Workspace {
  const inBase = textsOf(base);
  const inFirst = textsOf(first);
  const inSecond = textsOf(second);
  const isRemoved = (text: string): boolean => inBase.has(text) && !(inFirst.has(text) && inSecond.has(text));
  return only(union(first, second), (entry) => !isRemoved(textOf(entry)));
}
