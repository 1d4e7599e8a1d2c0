/** Changes to what is open. Each goes to the journal and to the worker, and is then announced to the page. */

import { batch, computed, effect, signal } from "@preact/signals";
import { ask, call } from "../engine";
import { changeCount, openFiles, recordFocus, recordRemoval, recordSeal } from "../engine/journal";
import { attempt } from "./notices";
import { adjustList, list } from "./view";

/** Rises whenever files, marks or choices change, which is when every answer may have. */
export const revision = signal(0);
export const fileCount = signal(0);
/** The sealed folder that the overview and all lists are narrowed to, or an empty name. */
export const focus = computed(() => list.value.focus ?? "");

let announcedChanges = 0;

export function announceChange(): void {
  announcedChanges = changeCount();
  batch(() => {
    fileCount.value = openFiles.size;
    revision.value++;
  });
}

/** Announces the files that have come or gone, unless that has been done. */
export function announceFiles(): void {
  if (changeCount() !== announcedChanges) announceChange();
}

/** Announces new files in the same step as it moves to them, so that the view is asked for once. */
export function announceAndMove(move: () => void): void {
  batch(() => {
    announceFiles();
    move();
  });
}

/** Keeps the files of a top folder and those that are already open from answering each other's names. */
export async function seal(folder: string): Promise<void> {
  await ask("seal", folder);
  recordSeal(folder);
}

export const unfocus = (): void => adjustList({ focus: undefined });

/** The focus is part of the view, and so Back can change it too. */
export function followFocus(): void {
  effect(() => {
    const folder = focus.value;
    if (!recordFocus(folder)) return;
    attempt("The list could not be narrowed.", () => ask("focus", folder).then(announceChange));
  });
}

/** Takes files out of the catalog, and leaves the announcing to the caller. */
export async function withdraw(paths: string[]): Promise<void> {
  for (const path of paths) recordRemoval(path);
  await call((api) => api.remove(paths));
}
