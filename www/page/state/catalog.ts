/** Changes to what is open. Each goes to the journal and to the worker, and is then announced to the page. */

import { batch, effect, signal } from "@preact/signals";
import { topFolder } from "../../shared/paths";
import { ask, call, reset } from "../engine";
import { openFiles, recordFocus, recordPick, recordRemoval, recordSeal } from "../engine/journal";
import { forgetLink } from "./history";
import { progress } from "./notices";
import { address, bytes, go, other, showAllFiles } from "./view";

/** Rises whenever files or picks change, which is when every answer may have. */
export const revision = signal(0);
export const fileCount = signal(0);
/** The sealed folder that the overview and all lists are narrowed to, or an empty name. */
export const focus = signal("");

export function announceChange(): void {
  batch(() => {
    fileCount.value = openFiles.size;
    revision.value++;
  });
}

export async function prefer(choice: string, path: string): Promise<void> {
  recordPick([choice, path]);
  await ask("prefer", choice, path);
  announceChange();
}

/** Keeps the files of a top folder and those that are already open from answering each other's names. */
export async function seal(folder: string): Promise<void> {
  await ask("seal", folder);
  recordSeal(folder);
}

export async function focusOn(folder: string): Promise<void> {
  if (folder === focus.peek()) return;
  focus.value = folder;
  recordFocus(folder);
  await ask("focus", folder);
  announceChange();
}

/** Back can lead to a file outside the folder in focus, and the lists must then hold it. */
export function followFocus(): void {
  effect(() => {
    const path = address.value?.path;
    if (path !== undefined && topFolder(path) !== focus.peek()) void focusOn("");
  });
}

/** Takes files out of the catalog, and leaves the announcing to the caller. */
export async function withdraw(paths: string[]): Promise<void> {
  for (const path of paths) recordRemoval(path);
  await call((api) => api.remove(paths));
}

async function close(paths: string[]): Promise<void> {
  await withdraw(paths);
  const hasFilesInFocus = [...openFiles.keys()].some((path) => topFolder(path) === focus.value);
  if (!hasFilesInFocus) await focusOn("");
  const isGone = (path: string | undefined): boolean => path !== undefined && !openFiles.has(path);
  batch(() => {
    if (isGone(address.value?.path) || isGone(other.value?.path)) go({});
    if (isGone(bytes.value?.file)) bytes.value = undefined;
    announceChange();
  });
}

export const closeFile = (path: string): Promise<void> => close([path]);

export function closeFolder(folder: string): Promise<void> {
  const paths = [...openFiles.keys()];
  return close(paths.filter((path) => path.startsWith(`${folder}/`)));
}

export function closeAll(): void {
  progress.value?.cancel();
  reset();
  batch(() => {
    go({}, { replace: true });
    forgetLink();
    focus.value = "";
    showAllFiles();
    announceChange();
  });
}
