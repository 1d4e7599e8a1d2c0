/** Zips, as lists of sources. A new worker lists a zip again when one of its members is first read. */

import { Zip } from "#codecs";
import { limits, nameAllowsZip, packingOf } from "#core";
import type { Member, Source, ZipFile } from "../shared/protocol";
import { needCodecs } from "./modules";
import { readBlob } from "./reads";

const recogniser = { nameAllowsZip, packingOf };
const listings = new Map<string, Zip>();
/** How many members of each zip are open. */
const openMembers = new Map<string, number>();

export function retainZipOf({ member }: Source): void {
  if (member) openMembers.set(member.zip.id, (openMembers.get(member.zip.id) ?? 0) + 1);
}

/** A listing holds the zips within it, unpacked, so it goes with the last of its members. */
export function releaseZipOf({ member }: Source): void {
  if (!member) return;
  const { id } = member.zip;
  const left = (openMembers.get(id) ?? 0) - 1;
  openMembers.set(id, left);
  if (left > 0) return;
  openMembers.delete(id);
  listings.get(id)?.free();
  listings.delete(id);
}

const headOf = (blob: Blob): Promise<Uint8Array> => readBlob(blob.slice(0, limits().headBytes));

function listingOf(zip: ZipFile, blob: Blob): Zip | undefined {
  const listing = listings.get(zip.id) ?? Zip.open(blob, zip.packing, zip.folder, recogniser);
  if (listing) listings.set(zip.id, listing);
  return listing;
}

/**
 * The files in a zip and in those within it, or nothing if the source is no zip of loose files.
 * Paths start inside a zip that was given directly. One in a folder counts as a folder itself.
 */
export async function unzip(source: Source, head?: Uint8Array): Promise<Source[] | undefined> {
  const { path, blob, isInFolder = false } = source;
  if (isInFolder && !nameAllowsZip(path)) return undefined;
  const packing = packingOf(path, head ?? (await headOf(blob)));
  if (!packing) return undefined;
  await needCodecs();
  // The page keeps this id for longer than any worker lives, so a counter would repeat it.
  const id = crypto.getRandomValues(new Uint32Array(3)).join();
  const zip = { id, packing, folder: isInFolder ? path : "" };
  const members = listingOf(zip, blob)?.members();
  return members?.map((member, index) => ({ path: member.path, blob, member: { ...member, zip, index } }));
}

/** Up to `most` bytes of a member of the zip in `blob`. The codecs must be loaded. */
export function readMember(blob: Blob, { zip, index }: Member, most: number): Uint8Array {
  const listing = listingOf(zip, blob);
  if (!listing) throw new Error("the zip has changed");
  return listing.read(index, most);
}
