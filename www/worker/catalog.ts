/** Adds files to the core's catalog, and removes them. */

import { identify, isMacLitter, Session } from "#core";
import { namedError, TRAPPED } from "../shared/errors";
import { type Outcome, type Source, sizeOf } from "../shared/protocol";
import { readForCore } from "./ahead";
import { noteChange, reasonFor, reportIfChanged } from "./disk";
import { forget, placeFor, remember } from "./duplicates";
import { needCodecs } from "./modules";
import { queueFor } from "./reads";
import { host, readNeeded, sources } from "./store";
import { releaseZipOf, retainZipOf, unzip } from "./zips";

const SIGNATURE_BYTES = 32;

/** As much of a file as the core needs, or why it cannot be read. */
type Content = { bytes: Uint8Array } | { reason: string };

let opened: Session | undefined;

export function session(): Session {
  opened ??= new Session({ ...host, read: readForCore, noteChange });
  return opened;
}

/** Whether an open image needs the codecs to be drawn. */
let hasForeignImages = false;

/** If the codecs cannot be had, each image says so for itself. */
export async function prepareToDraw(): Promise<void> {
  if (hasForeignImages) await needCodecs().catch(() => undefined);
}

function isForeignImage(path: string, bytes: Uint8Array): boolean {
  const [, , isForeign] = identify(path, bytes.subarray(0, SIGNATURE_BYTES));
  return isForeign;
}

async function contentOf(source: Source): Promise<Content> {
  try {
    return { bytes: await readNeeded(source) };
  } catch (thrown) {
    return { reason: reasonFor(source, thrown) };
  }
}

type Work<Result> = (source: Source, content: Content) => Result | Promise<Result>;

/** Settles when every file so far has had its turn. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Reads as many files at a time as their sizes allow, but works in order, since that decides which ones fit. */
export function eachInTurn<Result>(batch: Source[], work: Work<Result>): Promise<Result[]> {
  const results = batch.map((source) => {
    const turnBefore = lastTurn;
    const limited = queueFor(sizeOf(source));
    const result = limited(async () => {
      const content = await contentOf(source);
      await turnBefore;
      return work(source, content);
    });
    lastTurn = result.catch(() => undefined);
    return result;
  });
  return Promise.all(results);
}

export function addToSession(into: Session, source: Source, content: Content, path: string): string {
  const { member, storedPath } = source;
  if (member?.refusal) return into.addMember({ ...member, path }, new Uint8Array());
  if ("reason" in content) return into.addUnreadable(path, sizeOf(source), content.reason);
  hasForeignImages ||= isForeignImage(path, content.bytes);
  if (member) return into.addMember({ ...member, path }, content.bytes);
  const size = sizeOf(source);
  if (!storedPath) return into.add(path, content.bytes, size);
  return into.addMember({ path, storedPath, size, isRepeated: false, refusal: undefined }, content.bytes);
}

/** Returns the path that the file got, which is `wanted` unless that is taken. */
function insert(source: Source, content: Content, wanted: string): string {
  let path: string;
  try {
    path = addToSession(session(), source, content, wanted);
  } catch {
    throw namedError(TRAPPED, source.path);
  }
  const placed = { ...source, path };
  sources.set(path, placed);
  remember(placed);
  retainZipOf(placed);
  return path;
}

function replace(source: Source, content: Content, path: string): void {
  remove([path]);
  insert(source, content, path);
}

function addOrReplace(source: Source, content: Content): Outcome {
  const place = placeFor(source);
  if (!place) return { path: insert(source, content, source.path), replaced: "nothing" };
  replace(source, content, place.path);
  return place;
}

async function addOne(source: Source, content: Content): Promise<Outcome> {
  if (source.isInFolder && isMacLitter(source.path)) return { members: [] };
  if (!source.isInFolder || "reason" in content) return addOrReplace(source, content);
  let members: Source[] | undefined;
  try {
    members = await unzip(source, content.bytes);
  } catch (thrown) {
    return addOrReplace(source, { reason: reasonFor(source, thrown) });
  }
  return members ? { members } : addOrReplace(source, content);
}

export const add = (batch: Source[]): Promise<Outcome[]> => eachInTurn(batch, addOne);

function putOne(source: Source, content: Content): void {
  // It may have changed while no worker was there to notice.
  if ("reason" in content && !source.fault) reportIfChanged(source);
  replace(source, content, source.path);
}

export async function put(batch: Source[]): Promise<void> {
  await eachInTurn(batch, putOne);
}

export function remove(paths: string[]): void {
  for (const path of paths) {
    const source = sources.get(path);
    if (!source) continue;
    session().remove(path);
    sources.delete(path);
    forget(source);
    releaseZipOf(source);
  }
}
