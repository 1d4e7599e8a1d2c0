/** Refresh: reads again what has changed on disk, and keeps the view and the notes. */

import { isNamed } from "../../shared/errors";
import { openFiles } from "../engine/journal";
import { tellOfUnmatched } from "../notes/renames";
import { chooseFiles, chooseFolder } from "../shell/elements";
import { type Action, dismissTopic, notify, post } from "../state/notices";
import { asTask } from "../state/progress";
import { someOf } from "../text";
import { applyChanges, CHANGES_TOPIC, type Change, tellChanges } from "./changes";
import { canPickHandle, type Found, listThrough, mayRead, pathsThrough, pickHandle } from "./handles";
import { attemptOpening, openings } from "./intake";
import { type Handle, type Origin, originsOf } from "./origins";

const FAILED = "The files could not be refreshed.";
const TOPIC = "out of reach";

/** Why an origin cannot be listed. */
export type AccessFault = "no handle" | "refused" | "gone";

export const ACCESS_FAULTS: Record<AccessFault, (names: string) => string> = {
  "no handle": (names) => `The browser does not let this page reread ${names} by itself.`,
  refused: (names) => `This page has no permission to read ${names}.`,
  gone: (names) => `${names} is no longer where it was.`,
};

function listWithProgress(origin: Origin, handle: Handle): Promise<Found> {
  return asTask(({ cancelled, show }) =>
    listThrough(origin, handle, (done, total) => {
      cancelled.throwIfAborted();
      show("Checking", done, total);
    }),
  );
}

/** What each origin holds now. Permission is asked for all of them first, while the click still counts. */
export async function listAgain(origins: Origin[]): Promise<Map<Origin, Found | AccessFault>> {
  const outcomes = new Map<Origin, Found | AccessFault>();
  const allowed = new Map<Origin, Handle>();
  for (const origin of origins) {
    const handle = await origin.handle;
    if (!handle) outcomes.set(origin, "no handle");
    else if (await mayRead(handle)) allowed.set(origin, handle);
    else outcomes.set(origin, "refused");
  }
  for (const [origin, handle] of allowed) {
    try {
      outcomes.set(origin, await listWithProgress(origin, handle));
    } catch (thrown) {
      if (!isNamed(thrown, "NotFoundError")) throw thrown;
      outcomes.set(origin, "gone");
    }
  }
  return outcomes;
}

/** Asks where a folder is, and notes which of its files are there. Nothing, if the user cancels. */
export async function locate(origin: Origin): Promise<Handle | undefined> {
  const handle = await pickHandle();
  if (!handle) return undefined;
  const paths = await pathsThrough(origin, handle);
  const known = [...origin.seen.keys()].filter((path) => paths.has(path));
  if (known.length * 2 < origin.seen.size)
    throw new Error(`${handle.name} lacks most of the files of ${origin.name}, so nothing was changed.`);
  origin.reachable = paths;
  return handle;
}

function refreshFromPicked(origin: Origin): void {
  attemptOpening(FAILED, async () => {
    const handle = await locate(origin);
    if (!handle) return;
    origin.handle = Promise.resolve(handle);
    await refreshAll();
  });
}

function actionFor(origin: Origin, fault: AccessFault): Action {
  if (fault === "refused") return { label: "Ask again", run: refresh };
  if (origin.kind === "file") return { label: "Choose files", run: chooseFiles };
  return { label: "Choose the folder", run: canPickHandle ? () => refreshFromPicked(origin) : chooseFolder };
}

function tellOfBlocked(blocked: [Origin, AccessFault][]): void {
  const [first] = blocked;
  if (!first) return;
  const [origin, fault] = first;
  const alike = blocked.filter(([, other]) => other === fault).map(([{ name }]) => name);
  post({
    topic: TOPIC,
    text: `${ACCESS_FAULTS[fault](someOf(alike))} Drop it here again: changed files are replaced, and the view and your notes stay.`,
    items: blocked.length > 1 ? blocked.map(([{ name }, why]) => ACCESS_FAULTS[why](name)) : [],
    isProblem: fault !== "no handle",
    action: actionFor(origin, fault),
    holds: () => originsOf(openFiles.values()).includes(origin),
  });
}

async function refreshAll(): Promise<void> {
  const origins = originsOf(openFiles.values()).filter(({ kind }) => kind !== "link");
  const blocked: [Origin, AccessFault][] = [];
  let changes: Change[] = [];
  for (const [origin, found] of await listAgain(origins)) {
    if (typeof found === "string") blocked.push([origin, found]);
    else changes = changes.concat(await applyChanges(origin, found));
  }
  dismissTopic(TOPIC);
  dismissTopic(CHANGES_TOPIC);
  if (changes.length > 0) tellChanges("Refreshed:", changes);
  else if (origins.length === 0) notify("None of these files came from your disk.");
  else if (blocked.length === 0) notify("Nothing has changed on disk.");
  tellOfBlocked(blocked);
  await tellOfUnmatched(changes);
}

export function refresh(): void {
  if (openings.value === 0) attemptOpening(FAILED, refreshAll);
}
