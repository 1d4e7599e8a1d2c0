/** The browser's database of workspaces. Each change is one transaction, so it is made whole or not at all. */

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { isNamed, messageOf, namedError } from "../../shared/errors";
import { type Head, isHead, unreadable, VERSION } from "./format";

const NAME = "texeltrace";
const STORES = ["heads", "notes", "listings", "packs", "reserve"] as const;

/** The name of the error for a workspace that is no longer stored. */
export const FORGOTTEN = "Forgotten";

/** All but the reserve are keyed by a workspace's id. Values are checked when they are read. */
interface Schema extends DBSchema {
  heads: { key: number; value: unknown };
  notes: { key: number; value: unknown };
  listings: { key: [workspace: number, page: number]; value: unknown };
  packs: { key: [workspace: number, pack: number]; value: unknown };
  reserve: { key: number; value: Blob };
}

export type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

export type Reading = IDBPTransaction<Schema, typeof STORES, IDBTransactionMode>;

/** Those of a workspace's packs, or of its listing's pages. */
export const keysOf = (id: number): IDBKeyRange => IDBKeyRange.bound([id], [id, Number.POSITIVE_INFINITY]);

export interface Kept {
  id: number;
  /** Absent if this release cannot read it. */
  head: Head | undefined;
}

/** Every stored workspace, the last used first. */
export const kept = signal<Kept[]>([]);
/** That nothing can be stored and why, if that is so. */
export const refusal = signal<string | undefined>(undefined);

/** Each change is announced to the other tabs. */
export const otherTabs = new BroadcastChannel(NAME);

export const isFull = (thrown: unknown): boolean => isNamed(thrown, "QuotaExceededError");

export const NO_ROOM = "The browser has no room left for this site.";

export function causeOf(thrown: unknown): string {
  if (isFull(thrown)) return NO_ROOM;
  if (isNamed(thrown, "VersionError")) return messageOf(unreadable());
  if (isNamed(thrown, "SecurityError")) return "The browser lets this page store nothing.";
  return messageOf(thrown);
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function close(): void {
  void opened?.then((connection) => connection.close());
  opened = undefined;
}

async function connect(): Promise<IDBPDatabase<Schema>> {
  if (!window.indexedDB) throw namedError("SecurityError");
  const upgrade = (connection: IDBPDatabase<Schema>): void => {
    for (const store of STORES) connection.createObjectStore(store);
  };
  return openDB<Schema>(NAME, VERSION, { upgrade, blocking: close, terminated: close });
}

export async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= connect();
  try {
    return await opened;
  } catch (thrown) {
    opened = undefined;
    throw thrown;
  }
}

export const storedNotes = async (id: number): Promise<unknown> => (await database()).get("notes", id);

async function readKept(): Promise<Kept[]> {
  const { store } = (await database()).transaction("heads");
  const [ids, heads] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const all = ids.map((id, at) => ({ id, head: isHead(heads[at]) ? heads[at] : undefined }));
  return all.sort((one, other) => (other.head?.usedAt ?? 0) - (one.head?.usedAt ?? 0));
}

export async function listKept(): Promise<void> {
  try {
    kept.value = await readKept();
    refusal.value = undefined;
  } catch (thrown) {
    kept.value = [];
    refusal.value = `Nothing will be kept after a reload. ${causeOf(thrown)}`;
  }
}

async function transact<Result>(
  work: (transaction: Transaction) => Promise<Result>,
  durability: IDBTransactionDurability,
): Promise<Result> {
  const transaction = (await database()).transaction(STORES, "readwrite", { durability });
  const workOrAbort = work(transaction).catch((thrown: unknown) => {
    if (!transaction.error) transaction.abort();
    throw thrown;
  });
  const [worked, committed] = await Promise.allSettled([workOrAbort, transaction.done]);
  if (worked.status === "rejected") throw transaction.error ?? worked.reason;
  if (committed.status === "rejected") throw transaction.error ?? committed.reason;
  otherTabs.postMessage(undefined);
  await listKept();
  return worked.value;
}

function checkedHead(stored: unknown): Head {
  if (stored === undefined) throw namedError(FORGOTTEN, "It has been forgotten.");
  if (!isHead(stored)) throw unreadable();
  return stored;
}

/** One stored workspace. Once it is forgotten, nothing that is written through this brings it back. */
export class WorkspaceStore {
  readonly id: number;
  /** The head to start with, until the first change has been stored. */
  #firstHead: Head | undefined;

  constructor(id: number, firstHead?: Head) {
    this.id = id;
    this.#firstHead = firstHead;
  }

  get isNew(): boolean {
    return this.#firstHead !== undefined;
  }

  /** `work` may await nothing but the transaction's own requests. */
  async read<Value>(
    work: (transaction: Reading, id: number) => Promise<Value>,
  ): Promise<{ head: Head; value: Value }> {
    const transaction = (await database()).transaction(STORES);
    const head = checkedHead(await transaction.objectStore("heads").get(this.id));
    return { head, value: await work(transaction, this.id) };
  }

  /** `work` may change the head, and may await nothing but the transaction's own requests. */
  edit<Result>(
    work: (head: Head, transaction: Transaction) => Promise<Result>,
    durability: IDBTransactionDurability = "default",
  ): Promise<Result> {
    const withHead = async (transaction: Transaction): Promise<Result> => {
      const heads = transaction.objectStore("heads");
      const head = checkedHead((await heads.get(this.id)) ?? structuredClone(this.#firstHead));
      const result = await work(head, transaction);
      await heads.put(head, this.id);
      transaction.addEventListener("complete", () => (this.#firstHead = undefined));
      return result;
    };
    return transact(withHead, durability);
  }
}

/** Deletes all that is stored of these workspaces. */
export function erase(ids: number[]): Promise<void> {
  return transact(async (transaction) => {
    for (const id of ids) {
      for (const store of ["heads", "notes"] as const) await transaction.objectStore(store).delete(id);
      for (const store of ["listings", "packs"] as const)
        await transaction.objectStore(store).delete(keysOf(id));
    }
    const packsLeft = await transaction.objectStore("packs").count();
    if (packsLeft === 0) await transaction.objectStore("reserve").clear();
  }, "strict");
}
