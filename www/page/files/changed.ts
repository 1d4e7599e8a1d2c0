/** Files that have changed on disk become unreadable in the catalog, until they are dropped again. */

import { effect } from "@preact/signals";
import { CHANGED_ON_DISK, type Source } from "../../shared/protocol";
import { call, changedOnDisk } from "../engine";
import { openFiles, recordFile } from "../engine/journal";
import { announceChange, revision } from "../state/catalog";
import { attempt, dismiss, type Notice, warn } from "../state/notices";
import { counted } from "../text";

/** Reports that come this close together are dealt with at once. */
const GATHERING_MS = 50;

/** The paths that the notice names. */
let unreadable = new Set<string>();
let notice: Notice | undefined;

/** These files, and all others that are in the same zips. */
function affectedBy(paths: string[]): Source[] {
  const blobs = new Set(paths.map((path) => openFiles.get(path)?.blob));
  return [...openFiles.values()].filter(({ blob, fault }) => blobs.has(blob) && !fault);
}

function updateNotice(): void {
  if (notice) dismiss(notice);
  const paths = [...unreadable];
  if (paths.length === 1) {
    notice = warn(`${paths[0]} has changed on disk or been moved. Drop it again to replace it.`);
  } else if (paths.length > 1) {
    const files = counted(paths.length, "file");
    notice = warn(`${files} have changed on disk or been moved. Drop them again to replace them.`, paths);
  }
}

async function markUnreadable(): Promise<void> {
  const affected = affectedBy(changedOnDisk.value);
  changedOnDisk.value = [];
  if (affected.length === 0) return;
  const marked = affected.map((source) => ({ ...source, fault: CHANGED_ON_DISK }));
  await call((api) => api.put(marked));
  for (const source of marked) {
    recordFile(source);
    unreadable.add(source.path);
  }
  updateNotice();
  announceChange();
}

function forgetMended(): void {
  const left = [...unreadable].filter((path) => openFiles.get(path)?.fault === CHANGED_ON_DISK);
  if (left.length === unreadable.size) return;
  unreadable = new Set(left);
  updateNotice();
}

export function followChangedFiles(): void {
  effect(() => {
    if (changedOnDisk.value.length === 0) return;
    const timer = setTimeout(
      () => attempt("A changed file could not be marked.", markUnreadable),
      GATHERING_MS,
    );
    return () => clearTimeout(timer);
  });
  revision.subscribe(forgetMended);
}
