/** Copies of the files that no handle leads to. Many go into one blob, since a browser takes long over each. */

import { isOneFile } from "../assets";
import { lull } from "../engine/lull";
import { isReadable, isSameStamp, type Stamp } from "../files/origins";
import { database, isFull, type WorkspaceStore } from "./database";
import type { Copy, Pack } from "./format";
import { holdReserve } from "./reserve";

const PACK_BYTES = 16 << 20;
const PACK_FILES = 500;
/** How much is copied for one workspace. */
export const MOST_BYTES = 2e9;
/** Copying gives way to the user's work, but a scene that plays must not hold it up for ever. */
const LONGEST_WAIT_MS = 2000;

/** All pages that are opened from disk may share one storage, in which any of them could read the copies. */
export const isStorageShared = isOneFile && location.protocol === "file:";

const copies = new WeakMap<Blob, Copy>();
/** One of these would fail its whole pack. */
const unreadable = new WeakSet<Blob>();

export const pause = (): Promise<unknown> =>
  Promise.race([lull(), new Promise((resume) => setTimeout(resume, LONGEST_WAIT_MS))]);

export interface Plan {
  id: number;
  bytes: number;
  blobs: Blob[];
}

/** Gives each file its place in a pack, before any is written. */
export class Packer {
  readonly plans = new Map<number, Plan>();
  readonly #known: Map<number, Pack>;
  #filling: Plan | undefined;

  constructor(packs: Pack[]) {
    this.#known = new Map(packs.map((pack) => [pack.id, pack]));
  }

  /** Whether a copy is stored, or about to be. */
  holds({ pack }: Copy): boolean {
    return this.#known.get(pack)?.isStored || this.plans.has(pack);
  }

  describe(id: number, files: number): Pack {
    const known = this.#known.get(id);
    if (known) return { ...known, files };
    return { id, files, bytes: this.plans.get(id)?.bytes ?? 0, isStored: false };
  }

  /** `earlier` is the copy of what was at the file's path, which serves again if the file has not changed. */
  copyOf(blob: Blob & Stamp, earlier: Copy | undefined): Copy {
    const isUnchanged = blob.lastModified !== undefined && isSameStamp(blob, earlier);
    const known = [copies.get(blob), isUnchanged ? earlier : undefined];
    const copy = known.find((candidate) => candidate && this.holds(candidate)) ?? this.#add(blob);
    copies.set(blob, copy);
    return copy;
  }

  #add(blob: Blob & Stamp): Copy {
    const { size, lastModified } = blob;
    const plan = unreadable.has(blob) || size > PACK_BYTES ? this.#newPlan() : this.#planWithRoom();
    const copy = { pack: plan.id, start: plan.bytes, size, lastModified };
    plan.blobs.push(blob);
    plan.bytes += size;
    return copy;
  }

  #planWithRoom(): Plan {
    const last = this.#filling;
    if (last && last.bytes < PACK_BYTES && last.blobs.length < PACK_FILES) return last;
    this.#filling = this.#newPlan();
    return this.#filling;
  }

  #newPlan(): Plan {
    const plan = { id: Math.random(), bytes: 0, blobs: [] };
    this.plans.set(plan.id, plan);
    return plan;
  }
}

export function storedBytes(packs: Pack[]): number {
  return packs.reduce((sum, { bytes, isStored }) => (isStored ? sum + bytes : sum), 0);
}

export function uncopiedFiles(packs: Pack[]): number {
  return packs.reduce((sum, { files, isStored }) => (isStored ? sum : sum + files), 0);
}

/** Returns whether it is within the limit. */
function write(storage: WorkspaceStore, plan: Plan): Promise<boolean> {
  return storage.edit(async (head, transaction) => {
    const pack = head.packs.find(({ id }) => id === plan.id);
    // Its files have been closed since, or another tab has taken them on.
    if (!pack) return true;
    if (storedBytes(head.packs) + pack.bytes > MOST_BYTES) return false;
    await holdReserve(transaction);
    await transaction.objectStore("packs").put(new Blob(plan.blobs), [storage.id, plan.id]);
    pack.isStored = true;
    return true;
  });
}

/** Returns whether it found any. */
async function setAsideUnreadable({ blobs }: Plan): Promise<boolean> {
  for (const blob of blobs) if (!(await isReadable(blob))) unreadable.add(blob);
  return blobs.some((blob) => unreadable.has(blob));
}

/** Why some copies were not made. After "changed", the files are to be packed again. */
export type CopyFault = "shared" | "limit" | "full" | "changed" | "unreadable";

export async function writePacks(storage: WorkspaceStore, plans: Plan[]): Promise<CopyFault | undefined> {
  if (isStorageShared) return plans.length > 0 ? "shared" : undefined;
  let copyFault: CopyFault | undefined;
  for (const plan of plans) {
    await pause();
    try {
      if (plan.blobs.some((blob) => unreadable.has(blob))) copyFault = "unreadable";
      else if (!(await write(storage, plan))) copyFault = "limit";
    } catch (thrown) {
      if (isFull(thrown)) copyFault = "full";
      else if (await setAsideUnreadable(plan)) return "changed";
      else throw thrown;
    }
  }
  return copyFault;
}

/** A workspace's stored packs, by id. */
export async function readPacks(storage: WorkspaceStore, packs: Pack[]): Promise<Map<number, Blob>> {
  const { store } = (await database()).transaction("packs");
  const blobs = new Map<number, Blob>();
  for (const { id, bytes } of packs) {
    const blob = await store.get([storage.id, id]);
    if (blob instanceof Blob && blob.size === bytes) blobs.set(id, blob);
  }
  return blobs;
}

export function blobOf(copy: Copy, packs: Map<number, Blob>): Blob | undefined {
  const blob = packs.get(copy.pack)?.slice(copy.start, copy.start + copy.size);
  if (blob) copies.set(blob, copy);
  return blob;
}
