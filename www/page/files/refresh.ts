/** Refresh: reads again what has changed on disk, and keeps the view and the notes. */

import { isNamed } from "../../shared/errors";
import { openFiles } from "../engine/journal";
import { chooseFiles, chooseFolder } from "../shell/elements";
import { type Action, dismissTopic, notify, post, progress } from "../state/notices";
import { someOf } from "../text";
import { CHANGES_TOPIC, type Change, catchUp, tellChanges } from "./changes";
import { canPickHandle, type Found, listThrough, mayRead, pickHandle, reachableIn } from "./handles";
import { attemptOpening, openings } from "./intake";
import { type Handle, type Origin, originsOf } from "./origins";

const FAILED = "The files could not be refreshed.";
const TOPIC = "out of reach";

/** Why an origin cannot be listed. */
export type Obstacle = "no handle" | "refused" | "gone";

export const EXPLANATIONS: Record<Obstacle, (names: string) => string> = {
  "no handle": (names) => `The browser lets this page read ${names} again only when you give it again.`,
  refused: (names) => `The browser has no leave to read ${names}.`,
  gone: (names) => `${names} is no longer where it was.`,
};

async function listWithProgress(origin: Origin, handle: Handle): Promise<Found> {
  const control = new AbortController();
  const cancel = (): void => control.abort(new Error("You stopped it."));
  const show = (done: number, total: number): void => {
    control.signal.throwIfAborted();
    progress.value = { label: "Looking at", done, total, cancel };
  };
  try {
    return await listThrough(origin, handle, show);
  } finally {
    progress.value = undefined;
  }
}

/** What each origin holds now. Leave is asked for all of them first, while the click still counts. */
export async function listAgain(origins: Origin[]): Promise<Map<Origin, Found | Obstacle>> {
  const outcomes = new Map<Origin, Found | Obstacle>();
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

/** Asks where a folder is. Nothing, if the user cancels. */
export async function locate(origin: Origin): Promise<Handle | undefined> {
  const handle = await pickHandle();
  if (!handle) return undefined;
  const paths = await reachableIn(origin, handle);
  const known = [...origin.seen.keys()].filter((path) => paths.has(path));
  if (known.length * 2 >= origin.seen.size) return handle;
  throw new Error(`${handle.name} lacks most of the files of ${origin.name}, so nothing was changed.`);
}

function refreshFromPicked(origin: Origin): void {
  attemptOpening(FAILED, async () => {
    const handle = await locate(origin);
    if (!handle) return;
    origin.handle = Promise.resolve(handle);
    await refreshAll();
  });
}

function remedyFor(origin: Origin, obstacle: Obstacle): Action {
  if (obstacle === "refused") return { label: "Ask again", run: refresh };
  if (origin.kind === "file") return { label: "Choose files", run: chooseFiles };
  return { label: "Choose the folder", run: canPickHandle ? () => refreshFromPicked(origin) : chooseFolder };
}

function tellOfObstacles(blocked: [Origin, Obstacle][]): void {
  const [first] = blocked;
  if (!first) return;
  const [origin, obstacle] = first;
  const alike = blocked.filter(([, other]) => other === obstacle).map(([{ name }]) => name);
  post({
    topic: TOPIC,
    text: `${EXPLANATIONS[obstacle](someOf(alike))} Drop it here again: changed files are replaced, and the view and your notes stay.`,
    items: blocked.length > 1 ? blocked.map(([{ name }, why]) => EXPLANATIONS[why](name)) : [],
    isProblem: obstacle !== "no handle",
    action: remedyFor(origin, obstacle),
    holds: () => originsOf(openFiles.values()).includes(origin),
  });
}

async function refreshAll(): Promise<void> {
  const origins = originsOf(openFiles.values()).filter(({ kind }) => kind !== "link");
  const blocked: [Origin, Obstacle][] = [];
  let changes: Change[] = [];
  for (const [origin, found] of await listAgain(origins)) {
    if (typeof found === "string") blocked.push([origin, found]);
    else changes = changes.concat(await catchUp(origin, found));
  }
  dismissTopic(TOPIC);
  dismissTopic(CHANGES_TOPIC);
  if (changes.length > 0) tellChanges("Refreshed:", changes);
  else if (origins.length === 0) notify("None of these files came from your disk.");
  else if (blocked.length === 0) notify("Nothing has changed on disk.");
  tellOfObstacles(blocked);
}

export function refresh(): void {
  if (openings.value === 0) attemptOpening(FAILED, refreshAll);
}
