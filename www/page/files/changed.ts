/** Files that have changed on disk become unreadable in the catalog, until they are refreshed or dropped again. */

import { effect } from "@preact/signals";
import { distinct } from "../../shared/collections";
import { CHANGED_ON_DISK, type Source } from "../../shared/protocol";
import { call, changedOnDisk } from "../engine";
import { openFiles, recordFile } from "../engine/journal";
import { announceChange, revision } from "../state/catalog";
import { attempt, dismissTopic, post } from "../state/notices";
import { counted } from "../text";
import { refresh } from "./refresh";

/** Reports that come this close together are dealt with at once. */
const GATHERING_MS = 50;

const TOPIC = "changed on disk";

/** The paths that the user was last told of. */
let told: string[] = [];

/** These files, and all others that are in the same zips. */
function affectedBy(paths: string[]): Source[] {
  const blobs = new Set(paths.map((path) => openFiles.get(path)?.blob));
  return [...openFiles.values()].filter(({ blob, fault }) => blobs.has(blob) && !fault);
}

function sentenceOn(paths: string[]): string {
  if (paths.length === 1) return `${paths[0]} has changed on disk or been moved. Refresh, or drop it again.`;
  return `${counted(paths.length, "file")} have changed on disk or been moved. Refresh, or drop them again.`;
}

function tellOf(paths: string[]): void {
  told = paths;
  if (paths.length === 0) dismissTopic(TOPIC);
  else
    post({
      text: sentenceOn(paths),
      items: paths.length > 1 ? paths : [],
      isProblem: true,
      topic: TOPIC,
      action: { label: "Refresh", run: refresh },
    });
}

async function markUnreadable(): Promise<void> {
  const affected = affectedBy(changedOnDisk.value);
  changedOnDisk.value = [];
  if (affected.length === 0) return;
  const marked = affected.map((source) => ({ ...source, fault: CHANGED_ON_DISK }));
  await call((api) => api.put(marked));
  for (const source of marked) recordFile(source);
  tellOf(distinct([...told, ...marked.map(({ path }) => path)]));
  announceChange();
}

function forgetMended(): void {
  const left = told.filter((path) => openFiles.get(path)?.fault === CHANGED_ON_DISK);
  if (left.length < told.length) tellOf(left);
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
