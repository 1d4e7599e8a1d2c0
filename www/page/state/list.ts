/** What the user does with the list of files and parts. */

import { computed } from "@preact/signals";
import type { Kind, Query, Row } from "#core";
import { fetchRow } from "../lists/rows";
import { isNarrow } from "../shell/screen";
import { keyOf } from "../text";
import {
  adjustList,
  changeList,
  endRun,
  type Filter,
  go,
  list,
  listIsOpen,
  open,
  search,
  address as selected,
  showRows,
  snapshot,
  viewOn,
} from "./view";

export const isTree = computed(() => !search.value.trim() && !list.value.filter);

export const listQuery = computed((): Query => {
  const { opened, closed, filter } = list.value;
  return isTree.value ? { opened, closed } : { ...filter?.query, text: search.value };
});

/** The typing of a search is one step, and emptying it is another. */
export function searchFor(text: string): void {
  showRows({ search: text || undefined }, { run: text ? "typing" : undefined });
}

export const showAllFiles = (): void => showRows({ filter: undefined, search: undefined });

export function narrowToKind(filter: Filter, kind: Kind | undefined): void {
  showRows({ filter: { ...filter, query: { ...filter.query, kind } } });
}

/** Returns whether that changed the screen, which only a narrow one allows. */
export function setListOpen(isOpen: boolean): boolean {
  const isChange = isNarrow.value && isOpen !== listIsOpen.value;
  if (isChange) changeList({ isOpen: isOpen || undefined });
  return isChange;
}

function setFolderOpen(path: string, isOpen: boolean): void {
  const without = (folders: string[] = []): string[] => folders.filter((other) => other !== path);
  const opened = without(list.value.opened);
  const closed = without(list.value.closed);
  adjustList(isOpen ? { opened: [...opened, path], closed } : { opened, closed: [...closed, path] });
}

/** All the rows that the arrow keys pass onto are one step, which ends on the last of them. */
export function chooseRow({ address, folder }: Row, isBrowsing: boolean): void {
  if (folder) {
    setFolderOpen(address.path, !folder.isOpen);
  } else if (isBrowsing) {
    const { list: shownList } = snapshot();
    go({ ...viewOn(address), list: shownList }, { run: "browsing" });
  } else {
    const isPassedOnto = keyOf(address) === keyOf(selected.value);
    open(address, { run: isPassedOnto ? "browsing" : undefined });
    endRun("browsing");
  }
}

export async function chooseFirstRow(isBrowsing: boolean): Promise<void> {
  const row = await fetchRow(listQuery.value, 0);
  if (row && !row.folder) chooseRow(row, isBrowsing);
  adjustList({ cursor: 0 });
}
