/** Which stored workspace this tab is in. */

import { batch, signal } from "@preact/signals";
import { reset } from "../engine";
import { type Contents, fileOf, NO_CHOICES, openFiles } from "../engine/journal";
import { openings, whileOpening } from "../files/intake";
import { originsOf } from "../files/origins";
import { changesMade, mergeWorkspace, replaceWorkspace, workspace } from "../notes/workspace";
import { otherArchive } from "../state/diff";
import { attempt } from "../state/notices";
import { snapshot, type ViewState } from "../state/view";
import { Autosave } from "./autosave";
import { erase, kept, WorkspaceStore } from "./database";
import { landmarksAmong, nameOf } from "./files";
import { newHead } from "./format";
import { dropStrayChoices, filesToKeep, forgetDisplaced, isGuest } from "./guests";

/** How many workspaces without any note or choice are kept. */
export const MOST_WITHOUT_NOTES = 5;

/** Absent while nothing is open but what links have brought. */
export const autosave = signal<Autosave | undefined>(undefined);

/** Whether the tab could be closed without losing a note. */
export function areNotesKept(): boolean {
  const current = autosave.peek();
  return current !== undefined && !current.isForgotten.peek() && current.notes.isUpToDate;
}

/** Nothing, while it is of a link's files. */
export function viewToKeep(): ViewState | undefined {
  const view = snapshot();
  const isOnGuest = view.address ? isGuest(view.address.path) : view.list?.focus !== undefined;
  return isOnGuest || openFiles.size === 0 ? undefined : view;
}

async function eraseOldest(): Promise<void> {
  const plain = kept.value.filter(({ head }) => head?.notes === 0);
  const oldest = plain.slice(MOST_WITHOUT_NOTES).map(({ id }) => id);
  if (oldest.length > 0) await erase(oldest).catch(() => undefined);
}

/** Starts a new workspace for what is open, if any of that is to be kept. */
export function startKeeping(): void {
  const files = filesToKeep();
  if (files.length === 0) return;
  const head = newHead(nameOf(originsOf(files)), landmarksAmong(files.map(({ path }) => path)));
  const started = new Autosave(new WorkspaceStore(Math.random(), head));
  autosave.value = started;
  void started.keepView(viewToKeep()).then(eraseOldest);
}

/** Takes up a stored workspace, whose notes are added to any that the tab has. */
export async function join(id: number): Promise<Autosave> {
  const joined = new Autosave(new WorkspaceStore(id));
  // The last workspace's notes may still be on their way out of the tab.
  await changesMade();
  await dropStrayChoices();
  await joined.notes.load();
  autosave.value = joined;
  return joined;
}

const clearNotes = (): void =>
  attempt("The notes could not be put away.", () => replaceWorkspace(NO_CHOICES));

function clearNotesIfIdle(): void {
  if (openFiles.size === 0 && openings.peek() === 0) clearNotes();
}

/**
 * Leaves the workspace as it is stored. Its notes leave the tab with it, unless the tab is all that has them.
 * Returns the way back, for when its files are open again.
 */
export function leave(): () => Promise<void> {
  const left = autosave.peek();
  if (!left) return async () => undefined;
  const notes = fileOf(workspace.peek());
  const other = otherArchive.peek();
  void left.keepView(viewToKeep());
  if (left.notes.isUpToDate) clearNotes();
  else left.notes.write().then(clearNotesIfIdle, () => undefined);
  left.isOpen = false;
  autosave.value = undefined;
  otherArchive.value = undefined;
  forgetDisplaced();
  return () =>
    whileOpening(async () => {
      await mergeWorkspace(notes);
      left.isOpen = true;
      autosave.value = left;
      otherArchive.value = other;
    });
}

/** Leaves the workspace and closes its files, in one step, so that they do not start another. */
export function closeWorkspace(next?: Contents): () => Promise<void> {
  return batch(() => {
    const rejoin = leave();
    reset(next);
    return rejoin;
  });
}
