/** Notices that a file has changed on disk, after which the browser refuses to read it through its old handle. */

import { messageOf } from "../shared/errors";
import { CHANGED_ON_DISK, type Source } from "../shared/protocol";
import { tellPage } from "./news";
import { bytesOf, sources } from "./store";

/** Files that the browser still reads, since their times are the same, but in which the core found other content. */
const rewritten = new WeakSet<Source>();

export function hasChanged(source: Source): boolean {
  const { blob, fault } = source;
  if (rewritten.has(source)) return true;
  if (fault) return fault === CHANGED_ON_DISK;
  try {
    new FileReaderSync().readAsArrayBuffer(blob.slice(0, 1));
    return false;
  } catch {
    return true;
  }
}

/** Why a read failed, as the end of a sentence. */
export function reasonFor(source: Source, thrown: unknown): string {
  return hasChanged(source) ? CHANGED_ON_DISK : messageOf(thrown).replace(/\.$/, "");
}

/** Tells the page if an open file has changed, and returns whether it has. */
export function reportIfChanged(source: Source): boolean {
  const isChanged = hasChanged(source);
  if (isChanged) tellPage({ news: "changed", path: source.path });
  return isChanged;
}

/** An open file's bytes. If it has changed on disk, the page hears of it. */
export function readOpenFile(path: string): Uint8Array {
  try {
    return bytesOf(path);
  } catch (thrown) {
    const source = sources.get(path);
    throw source && reportIfChanged(source) ? new Error(CHANGED_ON_DISK) : thrown;
  }
}

export function noteChange(path: string): void {
  const source = sources.get(path);
  if (!source) return;
  rewritten.add(source);
  reportIfChanged(source);
}
