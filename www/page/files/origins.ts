/** Where each open file came from, which is what it takes to read it again. */

import { distinct } from "../../shared/collections";
import type { Source } from "../../shared/protocol";

/** What tells whether a file has changed, without reading it. A `File` is one. */
export interface Stamp {
  size: number;
  lastModified?: number | undefined;
}

export type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** A folder, a zip or a loose file that the user gave, or the files of a link. */
export interface Origin {
  /** Also the `archive` of its files. */
  id: number;
  kind: "folder" | "file" | "link";
  name: string;
  /** A folder's path in the catalog. */
  path: string;
  /** The way back to it on disk, where the browser gives one. */
  handle: Promise<Handle | undefined>;
  /** All that it held when it was last listed, whether open or not. */
  seen: Map<string, Stamp>;
  /** The paths that its handle lists, once that is known. */
  reachable?: Set<string> | undefined;
}

/** Where a file lies, or the zip that holds it. */
export interface Place {
  origin: Origin;
  /** As in the origin's `seen`. */
  path: string;
  /** Whether it is read from the browser's storage, and so will never be found changed. */
  isCopy?: boolean;
}

export const places = new WeakMap<Blob, Place>();

/** Paths start inside the first folder that is opened, as they do on the command line. This is its name. */
export const root: { name?: string | undefined } = {};

export function newOrigin(kind: Origin["kind"], name: string, path = "", handle?: Origin["handle"]): Origin {
  // Tabs that share a workspace must not share an id, so a counter would not do.
  return { id: Math.random(), kind, name, path, handle: Promise.resolve(handle), seen: new Map() };
}

export function recordPlace(origin: Origin, { path, blob }: Source): void {
  origin.seen.set(path, blob);
  if (!places.has(blob)) places.set(blob, { origin, path });
}

export const originOf = ({ blob }: Source): Origin | undefined => places.get(blob)?.origin;

export function originsOf(sources: Iterable<Source>): Origin[] {
  const origins = distinct(Array.from(sources, originOf));
  return origins.filter((origin) => origin !== undefined);
}

/** Whether one may be the other, given again. */
export const areNamesakes = (one: Origin, other: Origin): boolean =>
  one.kind !== "link" && one.kind === other.kind && one.name === other.name;

export const isSameStamp = (one: Stamp, other: Stamp | undefined): boolean =>
  one.size === other?.size && one.lastModified === other.lastModified;

/** A browser refuses to read a file that has changed or gone since it was given. */
export async function isReadable(blob: Blob): Promise<boolean> {
  try {
    await blob.slice(0, 1).arrayBuffer();
    return true;
  } catch {
    return false;
  }
}
