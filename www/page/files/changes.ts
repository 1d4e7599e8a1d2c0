/** Brings the open files into line with what their folders and zips hold now. */

import { groupBy } from "../../shared/collections";
import { CHANGED_ON_DISK, type Source } from "../../shared/protocol";
import { openFiles } from "../engine/journal";
import { withdraw } from "../state/catalog";
import { post } from "../state/notices";
import { counted, grouped } from "../text";
import type { Found } from "./handles";
import { HiddenNames } from "./hidden";
import { Intake } from "./intake";
import {
  areNamesakes,
  isReadable,
  isSameStamp,
  type Origin,
  originOf,
  originsOf,
  places,
  type Stamp,
} from "./origins";

const KINDS = ["changed", "added", "removed"] as const;

/** The path of a file on disk, and what has become of it. */
export interface Change {
  path: string;
  kind: (typeof KINDS)[number];
  /** As it is now, or as it was before it was removed. */
  stamp: Stamp;
}

/** The open files of an origin, by the path of the file on disk that holds them. */
function openIn(origin: Origin): Map<string | undefined, Source[]> {
  const sources = [...openFiles.values()].filter((source) => originOf(source) === origin);
  return groupBy(sources, ({ blob }) => places.get(blob)?.path);
}

async function changesIn(origin: Origin, found: Found): Promise<Change[]> {
  const open = openIn(origin);
  const changes: Change[] = [];
  for (const [path, { blob }] of found) {
    const before = origin.seen.get(path);
    const isStale = open.get(path)?.some(({ fault }) => fault === CHANGED_ON_DISK);
    if (!before) changes.push({ path, kind: "added", stamp: blob });
    else if (isStale || !isSameStamp(blob, before)) changes.push({ path, kind: "changed", stamp: blob });
  }
  const handle = await origin.handle;
  if (!handle) return changes;
  const hidden = handle.kind === "directory" ? new HiddenNames(origin, handle) : undefined;
  for (const [path, stamp] of origin.seen) {
    const isRemoved = !found.has(path) && !(await hidden?.areIn(path));
    if (isRemoved) changes.push({ path, kind: "removed", stamp });
  }
  return changes;
}

async function offerAgain(intake: Intake, origin: Origin, sources: Source[]): Promise<void> {
  await intake.turnTo(origin);
  for (const source of sources) {
    if (origin.kind === "folder") intake.offer(source);
    else await intake.offerOpened(source);
  }
}

/** What was not read is still new to the next Refresh. */
function forgetUnread(origin: Origin, offered: Source[]): void {
  const open = openIn(origin);
  for (const { path } of offered) if (!open.has(path)) origin.seen.delete(path);
}

/** Reads only what has changed. */
export async function applyChanges(origin: Origin, found: Found): Promise<Change[]> {
  origin.reachable = new Set(found.keys());
  const changes = await changesIn(origin, found);
  if (changes.length === 0) return changes;
  const open = openIn(origin);
  const outdated = changes.flatMap(({ path }) => open.get(path) ?? []);
  await withdraw(outdated.map(({ path }) => path));
  for (const { path } of changes) origin.seen.delete(path);
  const fresh = changes.flatMap(({ path }) => found.get(path) ?? []);
  const { isCancelled } = await Intake.run((intake) => offerAgain(intake, origin, fresh));
  if (isCancelled) forgetUnread(origin, fresh);
  return changes;
}

export const CHANGES_TOPIC = "changes on disk";

export function tellChanges(opening: string, unordered: Change[]): void {
  const changes = KINDS.flatMap((wanted) => unordered.filter(({ kind }) => kind === wanted));
  const counts: string[] = [];
  for (const [kind, { length }] of groupBy(changes, ({ kind }) => kind)) {
    const count = counts.length === 0 ? counted(length, "file") : grouped(length);
    counts.push(`${count} ${kind}`);
  }
  post({
    topic: CHANGES_TOPIC,
    text: `${opening} ${counts.join(", ")}.`,
    items: changes.map(({ kind, path }) => `${kind}: ${path}`),
    holds: () => openFiles.size > 0,
  });
}

async function hasVanished({ blob, fault }: Source): Promise<boolean> {
  return fault === CHANGED_ON_DISK || places.get(blob)?.isCopy || !(await isReadable(blob));
}

/** When a folder or zip is given again, closes the files that it has lost. Returns their paths. */
export async function closeVanished({ added }: Intake): Promise<string[]> {
  const again = added.filter(({ replaced }) => replaced !== "nothing");
  const origins = originsOf(again.flatMap(({ path }) => openFiles.get(path) ?? []));
  if (origins.length === 0) return [];
  const leftBehind = [...openFiles.values()].filter((source) => {
    const earlier = originOf(source);
    return earlier && !origins.includes(earlier) && origins.some((origin) => areNamesakes(origin, earlier));
  });
  // What lacks most of the files is a part or a patch, and says nothing of the rest.
  if (leftBehind.length > again.length) return [];
  const paths: string[] = [];
  for (const source of leftBehind) if (await hasVanished(source)) paths.push(source.path);
  await withdraw(paths);
  return paths;
}
