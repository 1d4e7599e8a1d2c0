/** Forgetting what is stored, and getting the notes out of it. */

import { effect } from "@preact/signals";
import { save } from "../files/save";
import { FILE_STEM } from "../notes/workspace";
import { type Action, attempt, dismissStale, post } from "../state/notices";
import { autosave, startKeeping } from "./current";
import { erase, type Kept, kept, storedNotes, WorkspaceStore } from "./database";
import type { Head } from "./format";

/** This needs none of the files, and works even if a newer release has written the workspace. */
export function saveNotes(id: number): void {
  attempt("The notes could not be saved.", async () => {
    const notes = await storedNotes(id);
    if (typeof notes !== "string") throw new Error("None are stored.");
    await save(FILE_STEM, "json", notes);
  });
}

interface Erased {
  head: Head;
  notes: unknown;
}

/** The notes come back, and wait for their files to be dropped. */
async function putBack(erased: Erased[]): Promise<void> {
  for (const { head, notes } of erased) {
    const storage = new WorkspaceStore(Math.random(), { ...head, folders: [], packs: [], files: 0 });
    await storage.edit((_, transaction) => transaction.objectStore("notes").put(notes, storage.id));
  }
}

async function notesOf(workspaces: Kept[]): Promise<Erased[]> {
  const erased: Erased[] = [];
  for (const { id, head } of workspaces) {
    if (head?.notes) erased.push({ head, notes: await storedNotes(id) });
  }
  return erased;
}

export function forget(workspaces: Kept[], what: string): void {
  attempt("That could not be forgotten.", async () => {
    const current = autosave.peek();
    const closed = workspaces.filter(({ id }) => id !== current?.storage.id);
    const erased = await notesOf(closed);
    await erase(workspaces.map(({ id }) => id));
    dismissStale();
    if (current && closed.length < workspaces.length) current.isForgotten.value = true;
    if (closed.length === 0) return;
    const undo: Action = {
      label: "Keep the notes after all",
      run: () => attempt("They could not be kept.", () => putBack(erased)),
    };
    post({
      // Each has a notice of its own, or a second Forget would take away the way back from the first.
      topic: `forgot ${closed.map(({ id }) => id).join()}`,
      text: `Forgot ${what}. Your own files are untouched.`,
      action: erased.length > 0 ? undo : undefined,
    });
  });
}

export const forgetAll = (): void => forget(kept.peek(), "all that was stored");

/** Says so when the open workspace is forgotten, in this tab or another. */
export function followForgetting(): void {
  effect(() => {
    const current = autosave.value;
    if (!current?.isForgotten.value) return;
    post({
      topic: "no longer kept",
      text: "This workspace is no longer kept on this device. It stays open until you close it.",
      action: { label: "Keep it again", run: startKeeping },
      holds: () => autosave.peek() === current,
    });
  });
}
