/** Adds files to the catalog. Many reads are kept in flight, since waiting for them is most of the time. */

import { identify, limits, Session } from "#core";
import { namedError, type Source, sizeOf, TRAPPED } from "../shared/protocol";
import { messageOf } from "../shared/streams";
import { needCodecs } from "./modules";
import { bytesOf, host, readNeeded, readNow, sources, zipOf } from "./store";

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

async function addOne(source: Source): Promise<string | undefined> {
  const read = await readNeeded(source).catch((thrown: unknown) => messageOf(thrown).replace(/\.$/, ""));
  if (isAlreadyOpen(source)) return undefined;
  let path: string;
  try {
    if (typeof read === "string") {
      path = session().addUnreadable(source.path, sizeOf(source), read);
    } else {
      path = session().add(source.path, read, sizeOf(source));
      hasForeignImages ||= isForeignImage(path, read);
    }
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

function addInTurn(source: Source): Promise<string | undefined> {
  const added = largeQueue.then(() => addOne(source));
  largeQueue = added.catch(() => undefined);
  return added;
}

export async function add(batch: Source[]): Promise<(string | undefined)[]> {
  const paths = new Array<string | undefined>(batch.length);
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

export async function unzip({ path, blob }: Source, zip: number): Promise<Source[] | undefined> {
  const head = new Uint8Array(await blob.slice(0, limits().headBytes).arrayBuffer());
  if (identify(path, head)[0] !== "ZIP") return undefined;
  await needCodecs();
  return zipOf(zip, blob)
    .members()
    .map(([index, path, size]) => ({ path, blob, member: { zip, index, size } }));
}
