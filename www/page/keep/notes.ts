/** Keeps a tab's notes and choices in step with the stored ones, which other tabs may change too. */

import { NO_CHOICES, type Workspace } from "../engine/journal";
import { mergeWorkspace, reviseWorkspace, sizeOf } from "../notes/workspace";
import type { Reading, WorkspaceStore } from "./database";
import { haveSameEntries, merged } from "./entries";
import { unreadable } from "./format";
import { notesToKeep } from "./guests";
import { withReserve } from "./reserve";

/** The stored text is a workspace file. */
export function parseNotes(stored: unknown): Workspace {
  if (stored === undefined) return NO_CHOICES;
  const workspace = typeof stored === "string" ? JSON.parse(stored) : undefined;
  if (workspace?.texeltraceWorkspace !== NO_CHOICES.texeltraceWorkspace) throw unreadable();
  return { ...NO_CHOICES, ...workspace };
}

const readNotes = (transaction: Reading, id: number): Promise<unknown> =>
  transaction.objectStore("notes").get(id);

export class NoteSync {
  readonly #storage: WorkspaceStore;
  /** What this tab and the store last agreed on. */
  #base = NO_CHOICES;

  constructor(storage: WorkspaceStore) {
    this.#storage = storage;
  }

  /** Adds the stored notes to the tab's. Throws if the core cannot read them, and then they must be left alone. */
  async load(): Promise<void> {
    const { value } = await this.#storage.read(readNotes);
    if (value === undefined) return;
    await mergeWorkspace(new TextEncoder().encode(String(value)));
    this.#base = parseNotes(value);
  }

  get isUpToDate(): boolean {
    return haveSameEntries(notesToKeep(), this.#base);
  }

  /** Stores what the tab has changed, as it is at this call. Returns all that is then stored. */
  write(): Promise<Workspace> {
    const mine = notesToKeep();
    const base = this.#base;
    const write = (): Promise<Workspace> =>
      this.#storage.edit(async (head, transaction) => {
        const store = transaction.objectStore("notes");
        const all = merged(base, mine, parseNotes(await store.get(this.#storage.id)));
        const text = JSON.stringify(all);
        await store.put(text, this.#storage.id);
        head.notes = sizeOf(all);
        head.noteBytes = new TextEncoder().encode(text).length;
        return all;
      }, "strict");
    return withReserve(write);
  }

  /** Stores the tab's changes, and takes in those of other tabs for as long as `isOpen`. */
  async exchange(isOpen: () => boolean): Promise<void> {
    const sent = notesToKeep();
    if (this.isUpToDate && this.#storage.isNew) return;
    const stored = this.isUpToDate
      ? parseNotes((await this.#storage.read(readNotes)).value)
      : await this.write();
    this.#base = sent;
    if (haveSameEntries(stored, sent) || !isOpen()) return;
    // The user may have made another change meanwhile.
    await reviseWorkspace((now) => (isOpen() ? merged(sent, stored, now) : now));
    if (isOpen()) this.#base = stored;
  }
}
