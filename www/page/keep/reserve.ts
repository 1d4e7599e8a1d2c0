/** Notes outrank copies: a copy is stored only while some room is held back, which notes can then have. */

import { database, isFull, type Transaction } from "./database";

const RESERVE_BYTES = 1 << 20;
/** A browser frees the room of a blob a little after it has deleted it. */
const FREEING_MS = 500;

export async function holdReserve(transaction: Transaction): Promise<void> {
  const store = transaction.objectStore("reserve");
  if ((await store.count()) > 0) return;
  // Zeros would take no room on a disk that compresses.
  const noise = Uint32Array.from({ length: RESERVE_BYTES / 4 }, () => Math.random() * 2 ** 32);
  await store.put(new Blob([noise]), 0);
}

/** If there is no room for a write, gives up the reserve and tries once more. */
export async function withReserve<Result>(write: () => Promise<Result>): Promise<Result> {
  try {
    return await write();
  } catch (thrown) {
    if (!isFull(thrown)) throw thrown;
    await (await database()).clear("reserve");
    await new Promise((resume) => setTimeout(resume, FREEING_MS));
    return write();
  }
}
