/** Changes to what is open. Each goes to the journal and to the worker, and is then announced to the page. */

import { batch, signal } from "@preact/signals";
import { ask, call, reset } from "../engine";
import { openFiles, recordPick, recordRemoval, recordSeal } from "../engine/journal";
import { forgetLink } from "./history";
import { progress } from "./notices";
import { address, bytes, go, other, showAllFiles } from "./view";

/** Rises whenever files or picks change, which is when every answer may have. */
export const revision = signal(0);
export const fileCount = signal(0);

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

/** Takes files out of the catalog, and leaves the announcing to the caller. */
export async function withdraw(paths: string[]): Promise<void> {
  for (const path of paths) recordRemoval(path);
  await call((api) => api.remove(paths));
}

async function close(paths: string[]): Promise<void> {
  await withdraw(paths);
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
    showAllFiles();
    announceChange();
  });
}
