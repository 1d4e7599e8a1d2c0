/** Finds the open file that a new one stands for: its duplicate in another archive, or its own older self. */

import { entryOf } from "../shared/collections";
import { belowTopFolder, fileName, givenPath, topFolder } from "../shared/paths";
import { type Added, type Source, sizeOf } from "../shared/protocol";
import { digestOf } from "./digests";
import { hasChanged } from "./disk";

/** The open files by name, and then by archive, so that a new file need not look through its own. */
const byName = new Map<string, Map<number, Set<Source>>>();

export function remember(source: Source): void {
  if (source.archive === undefined) return;
  const byArchive = entryOf(byName, fileName(source.path), () => new Map());
  entryOf(byArchive, source.archive, () => new Set()).add(source);
}

export function forget(source: Source): void {
  if (source.archive === undefined) return;
  const byArchive = byName.get(fileName(source.path));
  const namesakes = byArchive?.get(source.archive);
  namesakes?.delete(source);
  if (namesakes?.size === 0) byArchive?.delete(source.archive);
}

function namesakesInOtherArchives({ path, archive }: Source): Source[] {
  const byArchive = [...(byName.get(fileName(path)) ?? [])];
  const others = byArchive.filter(([other]) => other !== archive);
  return others.flatMap(([, namesakes]) => [...namesakes]);
}

/** Whether two paths differ only in that one starts a folder further up. */
const isOneFolderApart = (a: string, b: string): boolean =>
  belowTopFolder(a) === b || belowTopFolder(b) === a;

/** Two files of one size that both cannot be read, such as encrypted ones, count as identical. */
function isIdentical(a: Source, b: Source): boolean {
  return sizeOf(a) === sizeOf(b) && digestOf(a) === digestOf(b);
}

function sameAmong(candidates: Source[], source: Source): Added | undefined {
  const found = candidates.find((other) => isIdentical(other, source));
  return found && { path: found.path, replaced: "same" };
}

function changedAmong(candidates: Source[]): Added | undefined {
  const found = candidates.find(hasChanged);
  return found && { path: found.path, replaced: "changed" };
}

const supersededBy = ({ path, supersedes }: Source): Added | undefined =>
  supersedes ? { path, replaced: "changed" } : undefined;

/** A file that is dropped alone does not say which folder it came from, so it must be the only one that fits. */
function changedInAnyFolder(namesakes: Source[], source: Source): Added | undefined {
  if (topFolder(source.path)) return undefined;
  const changed = namesakes.filter(hasChanged);
  if (changed.length !== 1 || sameAmong(namesakes, source)) return undefined;
  return changedAmong(changed);
}

/** The path of the open file whose place `source` should take, and why. */
export function placeFor(source: Source): Added | undefined {
  if (source.archive === undefined) return undefined;
  const { path } = source;
  const namesakes = namesakesInOtherArchives(source);
  const where = (test: (other: string) => boolean): Source[] =>
    namesakes.filter((other) => test(givenPath(other.path)));

  const samePath = where((other) => other === path);
  const oneFolderApart = where((other) => isOneFolderApart(other, path));
  const otherTopFolder = where((other) => belowTopFolder(other) === belowTopFolder(path));
  return (
    sameAmong(samePath, source) ??
    changedAmong(samePath) ??
    supersededBy(source) ??
    sameAmong(oneFolderApart, source) ??
    changedAmong(oneFolderApart) ??
    sameAmong(otherTopFolder, source) ??
    changedInAnyFolder(namesakes, source)
  );
}
