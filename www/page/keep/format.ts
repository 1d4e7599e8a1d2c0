/** What is stored on the device. `docs/storage.md` describes it, and every later release must open version 1. */

import * as v from "valibot";
import { namedError } from "../../shared/errors";
import type { Handle } from "../files/origins";

export const VERSION = 1;

/** The name of the error for a record that this release must leave as it is. */
export const UNREADABLE = "Unreadable";

const text = v.string();
const number = v.number();
const flag = v.optional(v.boolean());
const count = v.pipe(number, v.integer(), v.minValue(0));

/** The copies of many files, end to end in one blob. It is listed before it is written. */
const pack = v.object({ id: number, bytes: count, files: count, isStored: v.boolean() });

const head = v.object({
  version: v.literal(VERSION),
  name: text,
  usedAt: v.pipe(count, v.maxValue(8e15)),
  /** A `ViewState`, which has a check of its own. */
  view: v.unknown(),
  /** A few of its paths, by which its files are known when they are given again. */
  landmarks: v.array(text),
  files: count,
  /** The folders that are read from disk. */
  folders: v.array(text),
  packs: v.array(pack),
  notes: count,
  noteBytes: count,
});

const origin = v.object({
  id: number,
  kind: v.picklist(["folder", "file", "link"]),
  name: text,
  path: text,
  handle: v.optional(v.custom<Handle>((handle) => handle instanceof FileSystemHandle)),
  seen: v.array(v.tuple([text, count, v.optional(number)])),
});

const copy = v.object({ pack: number, start: count, size: count, lastModified: v.optional(number) });

const file = v.object({
  path: text,
  origin: v.optional(number),
  /** The path, among what its origin has seen, of this file or of the zip that holds it. */
  place: text,
  /** Without one, it is read through its origin's handle. */
  copy: v.optional(copy),
  /** Its path and its position in the zip's listing. */
  member: v.optional(v.tuple([text, count])),
  isInFolder: flag,
  isSealed: flag,
  link: v.optional(text),
  storedPath: v.optional(v.array(count)),
  fault: v.optional(text),
});

const listing = v.object({
  root: v.optional(text),
  origins: v.array(origin),
  files: v.array(file),
  /** The archive that the files are compared with. */
  other: v.optional(v.object({ name: text, files: v.array(file) })),
});

export type Pack = v.InferOutput<typeof pack>;
export type Head = v.InferOutput<typeof head>;
export type KeptOrigin = v.InferOutput<typeof origin>;
export type Copy = v.InferOutput<typeof copy>;
export type KeptFile = v.InferOutput<typeof file>;
export type Listing = v.InferOutput<typeof listing>;

export const unreadable = (): Error =>
  namedError(UNREADABLE, "A newer Texeltrace wrote what is stored, or it is damaged. It is left as it is.");

export const isHead = (stored: unknown): stored is Head => v.is(head, stored);

export function checkedListing(stored: unknown): Listing {
  if (v.is(listing, stored)) return stored;
  throw unreadable();
}

/** The origins that are read through their handles. */
export function originsOnDisk({ files, origins }: Listing): KeptOrigin[] {
  const withoutCopy = files.filter(({ copy, fault }) => !copy && !fault);
  const ids = new Set(withoutCopy.map(({ origin }) => origin));
  return origins.filter(({ id }) => ids.has(id));
}

export function newHead(name: string, landmarks: string[]): Head {
  const nothing = { view: {}, files: 0, folders: [], packs: [], notes: 0, noteBytes: 0 };
  return { version: VERSION, name, usedAt: Date.now(), landmarks, ...nothing };
}
