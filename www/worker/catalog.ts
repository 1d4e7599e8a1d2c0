/** Adds files to the catalog. Many reads are kept in flight, since waiting for them is most of the time. */

import { identify, isMacLitter, Session } from "#core";
import { type Added, namedError, type Source, sizeOf, TRAPPED } from "../shared/protocol";
import { messageOf } from "../shared/streams";
import { bytesOf, host, readNeeded, readNow, sources } from "./store";
import { unzip } from "./zips";

const READS_IN_FLIGHT = 16;
/** Larger files are read one at a time, so that memory holds only one of them. */
const LARGE_BYTES = 8 << 20;
const SIGNATURE_BYTES = 32;

let opened: Session | undefined;
export const session = (): Session => (opened ??= new Session(host));

/** Whether an open image needs the codecs to be drawn. */
export let hasForeignImages = false;

function isAlreadyOpen(source: Source): boolean {
  const other = sources.get(source.path);
  if (!other || sizeOf(other) !== sizeOf(source)) return false;
  try {
    const [ours, theirs] = [bytesOf(source.path), readNow(source)];
    return ours.every((byte, at) => byte === theirs[at]);
  } catch {
    return false;
  }
}

/** What the core needs of a file, or the members of a zip that was met in a folder. */
async function readOrUnzip(source: Source): Promise<Uint8Array | Source[]> {
  if (source.isInFolder && isMacLitter(source.path)) return [];
  const bytes = await readNeeded(source);
  const members = source.isInFolder ? await unzip(source, bytes) : undefined;
  return members ?? bytes;
}

/** `read` is the file's bytes, or why it has none. */
function insert(source: Source, read: Uint8Array | string): string {
  const { path, member } = source;
  if (member?.refusal) return session().addMember({ ...member, path }, new Uint8Array());
  if (typeof read === "string") return session().addUnreadable(path, sizeOf(source), read);
  hasForeignImages ||= isForeignImage(path, read);
  return member ? session().addMember({ ...member, path }, read) : session().add(path, read, sizeOf(source));
}

async function addOne(source: Source): Promise<Added> {
  const read = await readOrUnzip(source).catch((thrown: unknown) => messageOf(thrown).replace(/\.$/, ""));
  if (Array.isArray(read)) return read;
  if (isAlreadyOpen(source)) return undefined;
  let path: string;
  try {
    path = insert(source, read);
  } catch {
    throw namedError(TRAPPED, source.path);
  }
  sources.set(path, { ...source, path });
  return path;
}

function isForeignImage(path: string, bytes: Uint8Array): boolean {
  const [, , isForeign] = identify(path, bytes.subarray(0, SIGNATURE_BYTES));
  return isForeign;
}

let largeQueue: Promise<unknown> = Promise.resolve();

function addInTurn(source: Source): Promise<Added> {
  const added = largeQueue.then(() => addOne(source));
  largeQueue = added.catch(() => undefined);
  return added;
}

export async function add(batch: Source[]): Promise<Added[]> {
  const paths = new Array<Added>(batch.length);
  const queue = batch.entries();
  const reader = async (): Promise<void> => {
    for (const [at, source] of queue)
      paths[at] = await (sizeOf(source) > LARGE_BYTES ? addInTurn : addOne)(source);
  };
  await Promise.all(Array.from({ length: READS_IN_FLIGHT }, reader));
  return paths;
}

export function remove(paths: string[]): void {
  for (const path of paths) {
    session().remove(path);
    sources.delete(path);
  }
}
