/** A listing is stored in pages. Each is read or written in a task of its own, so that no task holds up the page. */

import { entryOf, range } from "../../shared/collections";
import { keysOf, type Reading, type Transaction } from "./database";
import { checkedListing, type KeptOrigin, type Listing } from "./format";

const PAGE_FILES = 2000;

/** A listing with one stretch of each of its long lists. */
function pageOf({ root, origins, files, other }: Listing, page: number): Listing {
  const stretch = <Item>(items: Item[]): Item[] => items.slice(page * PAGE_FILES, (page + 1) * PAGE_FILES);
  const withStretch = origins.map((origin) => ({ ...origin, seen: stretch(origin.seen) }));
  return {
    root,
    origins: withStretch.filter(({ seen }) => page === 0 || seen.length > 0),
    files: stretch(files),
    other: other && { ...other, files: stretch(other.files) },
  };
}

function pageCount({ origins, files, other }: Listing): number {
  const lists = [files, other?.files ?? [], ...origins.map(({ seen }) => seen)];
  const longest = lists.reduce((most, { length }) => Math.max(most, length), 1);
  return Math.ceil(longest / PAGE_FILES);
}

function joined(pages: Listing[]): Listing {
  const [first] = pages;
  const origins = new Map<number, KeptOrigin>();
  for (const origin of pages.flatMap((page) => page.origins))
    entryOf(origins, origin.id, () => ({ ...origin, seen: [] })).seen.push(...origin.seen);
  return {
    root: first?.root,
    origins: [...origins.values()],
    files: pages.flatMap(({ files }) => files),
    other: first?.other && { ...first.other, files: pages.flatMap(({ other }) => other?.files ?? []) },
  };
}

export async function readListing(transaction: Reading, workspace: number): Promise<Listing> {
  const store = transaction.objectStore("listings");
  const pages = [];
  for (const key of await store.getAllKeys(keysOf(workspace)))
    pages.push(checkedListing(await store.get(key)));
  return joined(pages);
}

export async function writeListing(
  transaction: Transaction,
  workspace: number,
  listing: Listing,
): Promise<void> {
  const store = transaction.objectStore("listings");
  await store.delete(keysOf(workspace));
  for (const page of range(0, pageCount(listing))) await store.put(pageOf(listing, page), [workspace, page]);
}
