/** Stores which files are open and how to read each again. Only changes are written, so tabs do not undo each other. */

import { distinct, groupBy } from "../../shared/collections";
import { CHANGED_ON_DISK, type Source } from "../../shared/protocol";
import { sealedFolderOf } from "../engine/journal";
import { reachableIn } from "../files/hidden";
import { type Origin, originsOf, places, root } from "../files/origins";
import { type OtherArchive, otherArchive } from "../state/diff";
import { someOf } from "../text";
import type { Transaction, WorkspaceStore } from "./database";
import {
  type Copy,
  type Head,
  type KeptFile,
  type KeptOrigin,
  type Listing,
  originsOnDisk,
  type Pack,
} from "./format";
import { filesToKeep } from "./guests";
import { readListing, writeListing } from "./listings";
import { type CopyFault, Packer, type Plan, pause, writePacks } from "./packs";

const LANDMARKS = 32;

/** What a tab has open at one moment. */
export interface FileSet {
  files: Map<string, Source>;
  sealed: Set<Source>;
  /** Each origin's handle. */
  handles: Map<Origin, Origin["handle"]>;
  root: string | undefined;
  other: OtherArchive | undefined;
}

export function currentFileSet(): FileSet {
  const files = filesToKeep();
  return {
    files: new Map(files.map((source) => [source.path, source])),
    sealed: new Set(files.filter(({ path }) => sealedFolderOf(path))),
    handles: new Map(originsOf(files).map((origin) => [origin, origin.handle])),
    root: root.name,
    other: otherArchive.peek(),
  };
}

function areSame<Key, Value>(one: Map<Key, Value>, other: Map<Key, Value>): boolean {
  return one.size === other.size && [...one].every(([key, value]) => other.get(key) === value);
}

export const nameOf = (origins: { name: string }[]): string =>
  someOf(distinct(origins.map(({ name }) => name)));

export function landmarksAmong(paths: string[]): string[] {
  const stride = Math.ceil(paths.length / LANDMARKS);
  return paths.filter((_, at) => at % stride === 0);
}

async function keptOrigin(origin: Origin): Promise<KeptOrigin> {
  const { id, kind, name, path } = origin;
  const handle = await origin.handle;
  // Files that were given one by one are copied even so, or each would need the user's permission on every visit.
  if (handle?.kind === "directory")
    origin.reachable ??= await reachableIn(origin, handle).catch(() => undefined);
  const seen: KeptOrigin["seen"] = [];
  for (const [at, { size, lastModified }] of origin.seen) seen.push([at, size, lastModified]);
  return { id, kind, name, path, handle, seen };
}

function isOnDisk({ blob }: Source): boolean {
  const place = places.get(blob);
  return place?.origin.kind === "folder" && place.origin.reachable?.has(place.path) === true;
}

function keptFile(source: Source, copy: Copy | undefined, zipName = ""): KeptFile {
  const { path, blob, member, link, storedPath, fault } = source;
  const place = places.get(blob);
  return {
    path,
    origin: place?.origin.id,
    place: place?.path ?? (member ? zipName : path),
    copy,
    member: member && [member.path, member.index],
    isInFolder: member ? member.zip.folder !== "" : source.isInFolder,
    link,
    storedPath,
    fault,
  };
}

/** Without a base, the open files take the place of all that is stored. */
function mergedFiles(
  stored: KeptFile[],
  base: FileSet | undefined,
  mine: FileSet,
  packer: Packer,
): KeptFile[] {
  const earlier = new Map(stored.map((file) => [file.path, file]));
  const files = new Map(base ? earlier : []);
  for (const path of base?.files.keys() ?? []) {
    if (!mine.files.has(path)) files.delete(path);
  }
  for (const [path, source] of mine.files) {
    const before = base?.files.get(path);
    const copy = files.get(path)?.copy;
    const hasWrongCopy = copy !== undefined && (isOnDisk(source) || !packer.holds(copy));
    // The copy of a file that has gone from the disk is still the file that was opened.
    const isLastCopy = source.fault === CHANGED_ON_DISK && files.has(path);
    if (isLastCopy || (before === source && !hasWrongCopy)) continue;
    const needsCopy = !source.fault && !isOnDisk(source);
    const reusable = before?.fault ? undefined : earlier.get(path)?.copy;
    const newCopy = needsCopy ? packer.copyOf(source.blob, reusable) : undefined;
    files.set(path, { ...keptFile(source, newCopy), isSealed: mine.sealed.has(source) });
  }
  return [...files.values()];
}

function keptOther({ name, sources }: OtherArchive, packer: Packer): Listing["other"] {
  const copyOf = ({ blob, fault }: Source): Copy | undefined =>
    fault ? undefined : packer.copyOf(blob, undefined);
  return { name, files: sources.map((source) => keptFile(source, copyOf(source), name)) };
}

function mergedOrigins(stored: KeptOrigin[], mine: KeptOrigin[], files: KeptFile[]): KeptOrigin[] {
  const byId = new Map([...stored, ...mine].map((origin) => [origin.id, origin]));
  const inUse = distinct(files.flatMap(({ origin }) => origin ?? []));
  return inUse.flatMap((id) => byId.get(id) ?? []);
}

/** The packs that a listing draws on. */
function packsOf({ files, other }: Listing, packer: Packer): Pack[] {
  const copies = [...files, ...(other?.files ?? [])].flatMap(({ copy }) => copy ?? []);
  const byPack = groupBy(copies, ({ pack }) => pack);
  return [...byPack].map(([id, { length }]) => packer.describe(id, length));
}

function summarise(head: Head, listing: Listing): void {
  head.name = nameOf(listing.origins);
  head.files = listing.files.length;
  head.landmarks = landmarksAmong(listing.files.map(({ path }) => path));
  head.folders = originsOnDisk(listing).map(({ name }) => name);
}

/** Writes how the open files differ from those that this tab last stored. */
export class FileSync {
  readonly #storage: WorkspaceStore;
  /** What the tab had when it last wrote or read the listing. */
  #base: FileSet | undefined;

  constructor(storage: WorkspaceStore, base?: FileSet) {
    this.#storage = storage;
    this.#base = base;
  }

  hasStored(mine: FileSet): boolean {
    const base = this.#base;
    if (!base) return false;
    return (
      base.other === mine.other && areSame(base.handles, mine.handles) && areSame(base.files, mine.files)
    );
  }

  /** The listing comes first, so that a visit which ends early can say which files it lacks. */
  async store(mine: FileSet): Promise<CopyFault | undefined> {
    await pause();
    const origins = await Promise.all([...mine.handles.keys()].map(keptOrigin));
    const plans = await this.#storage.edit((head, transaction) =>
      this.#list(head, transaction, mine, origins),
    );
    this.#base = mine;
    const copyFault = await writePacks(this.#storage, plans);
    return copyFault === "changed" ? this.store(mine) : copyFault;
  }

  async #list(head: Head, transaction: Transaction, mine: FileSet, origins: KeptOrigin[]): Promise<Plan[]> {
    const { id } = this.#storage;
    const stored = await readListing(transaction, id);
    const packer = new Packer(head.packs);
    const files = mergedFiles(stored.files, this.#base, mine, packer);
    const listing = {
      root: mine.root,
      origins: mergedOrigins(stored.origins, origins, files),
      files,
      other: mine.other ? keptOther(mine.other, packer) : stored.other,
    };
    await writeListing(transaction, id, listing);
    const packs = packsOf(listing, packer);
    const inUse = new Set(packs.map((pack) => pack.id));
    const unused = head.packs.filter((pack) => !inUse.has(pack.id));
    for (const pack of unused) await transaction.objectStore("packs").delete([id, pack.id]);
    head.packs = packs;
    summarise(head, listing);
    return [...packer.plans.values()];
  }
}
