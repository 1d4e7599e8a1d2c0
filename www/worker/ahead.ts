/** Reads a model's files all at once. The core asks for them one by one, and would wait for the browser each time. */

import type { Source } from "../shared/protocol";
import { readOpenFile } from "./disk";
import { readBlob } from "./reads";
import { sources } from "./store";

const MOST_FILES = 64;
const LARGEST_BYTES = 1 << 20;

/** Each is given to the core once, so that it still learns when a file changes on disk. */
let waiting = new Map<Source | undefined, Uint8Array>();

/** A zip's member has to be unpacked whenever it is read, and a large file's wait is a small part of its time. */
const gainsByIt = ({ member, fault, blob }: Source): boolean =>
  !member && !fault && blob.size <= LARGEST_BYTES;

/** A file that cannot be read is left for the core to ask for, which says why. */
export async function readAhead(paths: string[]): Promise<void> {
  const wanted = paths.flatMap((path) => sources.get(path) ?? []).filter(gainsByIt);
  const read = new Map<Source, Uint8Array>();
  const readOne = async (source: Source) => read.set(source, await readBlob(source.blob));
  await Promise.allSettled(wanted.slice(0, MOST_FILES).map(readOne));
  waiting = read;
}

export function readForCore(path: string): Uint8Array {
  const source = sources.get(path);
  const bytes = waiting.get(source);
  waiting.delete(source);
  return bytes ?? readOpenFile(path);
}
