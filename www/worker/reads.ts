/** Reads many files at a time, and small ones as one blob: to set a read up costs the browser more than its bytes. */

import pLimit, { type LimitFunction } from "p-limit";
import { nextTask } from "../shared/tasks";

const SMALL_BYTES = 64 << 10;
const FILES_TOGETHER = 50;
const LARGE_BYTES = 4 << 20;

/** Waiting is most of a read's time, so as many are in flight as memory can hold of their size. */
const smallReads = pLimit(4 * FILES_TOGETHER);
const middlingReads = pLimit(32);
const largeReads = pLimit(1);

/** The queue for work that holds so many bytes. */
export function queueFor(bytes: number): LimitFunction {
  if (bytes <= SMALL_BYTES) return smallReads;
  return bytes <= LARGE_BYTES ? middlingReads : largeReads;
}

async function readAlone(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Files that are asked for in one task. */
class Group {
  readonly #blobs: Blob[] = [];
  #size = 0;
  #hasStarted = false;
  readonly #bytes = nextTask().then(() => this.#readAll());

  get hasRoom(): boolean {
    return !this.#hasStarted && this.#blobs.length < FILES_TOGETHER;
  }

  async read(blob: Blob): Promise<Uint8Array> {
    const start = this.#size;
    this.#blobs.push(blob);
    this.#size += blob.size;
    const bytes = await this.#bytes;
    return bytes ? bytes.subarray(start, start + blob.size) : readAlone(blob);
  }

  /** Nothing, if one of them has changed on disk. Only reading each alone then tells which. */
  async #readAll(): Promise<Uint8Array | undefined> {
    this.#hasStarted = true;
    const bytes = await readAlone(new Blob(this.#blobs)).catch(() => undefined);
    return bytes?.length === this.#size ? bytes : undefined;
  }
}

let filling: Group | undefined;

export function readBlob(blob: Blob): Promise<Uint8Array> {
  // Among others, an empty file would not be looked at, and so never be found unreadable.
  if (blob.size === 0 || blob.size > SMALL_BYTES) return readAlone(blob);
  if (!filling?.hasRoom) filling = new Group();
  return filling.read(blob);
}
