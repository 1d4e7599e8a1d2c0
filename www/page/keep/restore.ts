/** Turns a stored listing back into files that the worker can read. */

import { distinct, groupBy } from "../../shared/collections";
import { topFolder } from "../../shared/paths";
import type { Member, Source } from "../../shared/protocol";
import { nextTask } from "../../shared/tasks";
import type { Contents } from "../engine/journal";
import type { Found } from "../files/handles";
import { membersOf } from "../files/intake";
import { isSameStamp, type Origin, places } from "../files/origins";
import type { KeptFile, KeptOrigin } from "./format";
import { blobOf } from "./packs";

const BLOBS_PER_TASK = 500;

export function restoredOrigin({ handle, seen, ...rest }: KeptOrigin): Origin {
  const stamps = new Map(seen.map(([path, size, lastModified]) => [path, { size, lastModified }]));
  return { ...rest, handle: Promise.resolve(handle), seen: stamps };
}

/** All that files can be read from. */
export interface BackingStore {
  origins: Map<number | undefined, Origin>;
  found: Map<Origin, Found>;
  packs: Map<number, Blob>;
}

export interface Restored {
  sources: Source[];
  /** The files that should have had a copy. */
  uncopied: KeptFile[];
}

/** Nothing for a file that has changed on disk, which is read afterwards as Refresh would. */
function unchangedOnDisk(origin: Origin, place: string, backing: BackingStore): Blob | undefined {
  const blob = backing.found.get(origin)?.get(place)?.blob;
  return blob && isSameStamp(blob, origin.seen.get(place)) ? blob : undefined;
}

function blobAt(
  { copy, fault, place }: KeptFile,
  origin: Origin | undefined,
  backing: BackingStore,
): Blob | undefined {
  if (copy) return blobOf(copy, backing.packs);
  const onDisk = origin && unchangedOnDisk(origin, place, backing);
  return onDisk ?? (fault ? new Blob() : undefined);
}

function memberAmong(members: Source[], [path, index]: [string, number]): Member | undefined {
  const atIndex = members[index];
  if (atIndex?.path === path) return atIndex.member;
  return members.find((other) => other.path === path)?.member;
}

function sourceOf(file: KeptFile, blob: Blob, members: Source[]): Source {
  const { path, origin, isInFolder, isSealed, link, storedPath, fault } = file;
  const source = { path, blob, link, storedPath, fault, archive: isSealed ? undefined : origin };
  if (!file.member) return { ...source, isInFolder };
  const member = memberAmong(members, file.member);
  return member ? { ...source, member } : { ...source, fault: fault ?? "its zip could not be read" };
}

/** A zip is listed anew, so that nothing stored depends on how one release reads zips. */
async function sourcesIn(blob: Blob, files: KeptFile[]): Promise<Source[]> {
  const zip = files.find(({ member }) => member);
  const members = zip && (await membersOf({ path: zip.place, blob, isInFolder: zip.isInFolder }));
  return files.map((file) => sourceOf(file, blob, members ?? []));
}

export async function restore(files: KeptFile[], backing: BackingStore): Promise<Restored> {
  const restored: Restored = { sources: [], uncopied: [] };
  const byBlob = groupBy(files, ({ origin, place, copy }) => [origin, place, copy?.pack, copy?.start].join());
  for (const [at, together] of [...byBlob.values()].entries()) {
    if ((at + 1) % BLOBS_PER_TASK === 0) await nextTask();
    const first = together[0] as KeptFile;
    const origin = backing.origins.get(first.origin);
    const blob = blobAt(first, origin, backing);
    if (blob) {
      if (origin) places.set(blob, { origin, path: first.place, isCopy: first.copy !== undefined });
      for (const source of await sourcesIn(blob, together)) restored.sources.push(source);
    } else if (first.copy) {
      // To Refresh, it is then a new file.
      origin?.seen.delete(first.place);
      for (const file of together) restored.uncopied.push(file);
    }
  }
  return restored;
}

/** The user's own files come first, so that no sealed folder sees them. */
export function sealedContents(sources: Source[], files: KeptFile[]): Omit<Contents, "picks"> {
  const sealedFolders = distinct(files.filter(({ isSealed }) => isSealed).map(({ path }) => topFolder(path)));
  const sealsBefore = ({ path }: Source): number => sealedFolders.indexOf(topFolder(path)) + 1;
  return { sealedFolders, files: sources.map((source) => ({ ...source, sealsBefore: sealsBefore(source) })) };
}
