/** Whether two files have the same bytes, at any size. */

import type { Both } from "#core";
import { sameBytes } from "../package/bytes";
import { type Source, sizeOf } from "../shared/protocol";
import { reasonFor } from "./disk";
import { queueFor, readBlob } from "./reads";
import { readNow } from "./store";

/** How much of each file is in memory at a time. */
const CHUNK_BYTES = 2 << 20;

/** How many bytes of the files that were read for a catalog are kept, to spare reading them again. */
const MOST_KEPT_BYTES = 64 << 20;

const kept = new Map<Source, Uint8Array>();
let keptBytes = 0;

/** Each file's last twin, and whether the two were the same. Swapping the archives then reads nothing. */
const known = new WeakMap<Source, { twin: Source; isSame: boolean }>();

/** Offers what has been read of a file that is about to be compared. */
export function keepBytes(source: Source, bytes: Uint8Array): void {
  const isWhole = bytes.length > 0 && bytes.length === sizeOf(source);
  if (!isWhole || keptBytes + bytes.length > MOST_KEPT_BYTES) return;
  kept.set(source, bytes);
  keptBytes += bytes.length;
}

export function dropKeptBytes(): void {
  kept.clear();
  keptBytes = 0;
}

/** Its message is a sentence that says which file failed, and why. */
class Unread extends Error {}

type Reader = (start: number) => Promise<Uint8Array>;

function unread(age: string, source: Source, thrown: unknown): unknown {
  if (thrown instanceof WebAssembly.RuntimeError) return thrown;
  return new Unread(`The ${age} file could not be read: ${source.fault ?? reasonFor(source, thrown)}.`);
}

/** Gives a file a chunk at a time. */
function readerOf(age: string, source: Source): Reader {
  let whole = kept.get(source);
  return async (start) => {
    const end = start + CHUNK_BYTES;
    try {
      if (source.member || source.fault) whole ??= readNow(source);
      if (whole) return whole.subarray(start, end);
      const { blob } = source;
      const chunk = blob.size > CHUNK_BYTES ? blob.slice(start, end) : blob;
      return await readBlob(chunk);
    } catch (thrown) {
      throw unread(age, source, thrown);
    }
  };
}

const isRefused = ({ fault, member }: Source): boolean =>
  fault !== undefined || member?.refusal !== undefined;

async function haveSameBytes(files: Both<Source>): Promise<boolean> {
  const size = sizeOf(files.old);
  // The size of a file that was refused says nothing. Reading it gives the reason.
  if (size !== sizeOf(files.new) && !isRefused(files.old) && !isRefused(files.new)) return false;
  const readOld = readerOf("old", files.old);
  const readNew = readerOf("new", files.new);
  let start = 0;
  do {
    const [ours, theirs] = await Promise.all([readOld(start), readNew(start)]);
    if (!sameBytes(ours, theirs)) return false;
    start += CHUNK_BYTES;
  } while (start < size);
  return true;
}

/** A member of a zip is unpacked whole. */
const bytesHeldOf = (source: Source): number =>
  source.member?.size ?? Math.min(source.blob.size, CHUNK_BYTES);

/** Whether they are the same, or a sentence on why that is not known. */
export async function likenessOf(files: Both<Source>): Promise<boolean | string> {
  const last = known.get(files.old);
  if (last?.twin === files.new) return last.isSame;
  const limited = queueFor(bytesHeldOf(files.old) + bytesHeldOf(files.new));
  try {
    const isSame = await limited(() => haveSameBytes(files));
    known.set(files.old, { twin: files.new, isSame });
    known.set(files.new, { twin: files.old, isSame });
    return isSame;
  } catch (thrown) {
    if (thrown instanceof Unread) return thrown.message;
    throw thrown;
  }
}
