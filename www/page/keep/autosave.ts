/** Stores one workspace as it changes, and tells the user what could not be. */

import { signal } from "@preact/signals";
import pLimit from "p-limit";
import { isNamed } from "../../shared/errors";
import { LatestOnly } from "../engine/latest";
import { saveWorkspace } from "../notes/file";
import { attempt, dismissTopic, post } from "../state/notices";
import type { ViewState } from "../state/view";
import { counted, fileSize } from "../text";
import { causeOf, FORGOTTEN, kept, NO_ROOM, refusal, type WorkspaceStore } from "./database";
import { currentFileSet, type FileSet, FileSync } from "./files";
import type { Head } from "./format";
import { NoteSync } from "./notes";
import { type CopyFault, MOST_BYTES, uncopiedFiles } from "./packs";

const NOTES_TOPIC = "notes not kept";
const FILES_TOPIC = "files not kept";
const RETRY_MS = 5000;

const COPY_FAULTS: Record<CopyFault, string> = {
  shared: "Any other page that is opened from disk could read copies, so none are made.",
  limit: `No more than ${fileSize(MOST_BYTES)} are copied for one workspace.`,
  full: NO_ROOM,
  changed: "Some have changed on disk.",
  unreadable: "Some have changed on disk.",
};

const mustBeDropped = (files: string, cause: string): string =>
  `${files} will have to be dropped again after a reload. ${cause}`;

/** Files are stored in turn, even those of a workspace that has been closed meanwhile. */
export const fileWork = pLimit(1);

let hasAskedToPersist = false;

/** Some browsers put this to the user, so it waits until there is work to lose. */
function askToPersist(): void {
  if (!hasAskedToPersist) void navigator.storage?.persist().catch(() => undefined);
  hasAskedToPersist = true;
}

export class Autosave {
  readonly storage: WorkspaceStore;
  readonly notes: NoteSync;
  /** Whether the tab's notes are this workspace's. */
  isOpen = true;
  readonly isForgotten = signal(false);
  /** Why the notes are not stored, and why the files are not. */
  readonly noteFault = signal<string | undefined>(undefined);
  readonly fileFault = signal<string | undefined>(undefined);
  readonly fileJobs = signal(0);
  #files: FileSync;
  #lastFileSet: FileSet | undefined;
  readonly #noteWork = new LatestOnly();
  #retry = 0;

  constructor(storage: WorkspaceStore) {
    this.storage = storage;
    this.notes = new NoteSync(storage);
    this.#files = new FileSync(storage);
  }

  get head(): Head | undefined {
    return kept.value.find(({ id }) => id === this.storage.id)?.head;
  }

  /** Takes the open files for the stored ones, which they have been read from. */
  startFromStored(): void {
    this.#files = new FileSync(this.storage, currentFileSet());
  }

  /** Whether a failure only means that the workspace has been forgotten. */
  #endsKeeping(thrown: unknown): boolean {
    if (isNamed(thrown, FORGOTTEN)) this.isForgotten.value = true;
    return this.isForgotten.value;
  }

  keepNotes(): Promise<void> {
    return this.#noteWork.run(async () => {
      if (!this.isOpen || this.isForgotten.value) return;
      clearTimeout(this.#retry);
      try {
        await this.notes.exchange(() => this.isOpen);
        if (this.head?.notes) askToPersist();
        this.noteFault.value = undefined;
        dismissTopic(NOTES_TOPIC);
      } catch (thrown) {
        if (!this.#endsKeeping(thrown)) this.#tellOfNotes(causeOf(thrown));
      }
    });
  }

  #tellOfNotes(cause: string): void {
    this.#retry = window.setTimeout(() => this.keepNotes(), RETRY_MS);
    const text = `Your latest notes and choices are only in this tab. ${cause}`;
    if (this.noteFault.value === text) return;
    this.noteFault.value = text;
    post({
      topic: NOTES_TOPIC,
      text,
      isProblem: true,
      action: { label: "Save them to a file", run: () => attempt("They could not be saved.", saveWorkspace) },
    });
  }

  /** With `again`, the copies that failed before are tried once more. */
  keepFiles(again = false): void {
    const fileSet = currentFileSet();
    // Removing the last file leaves the workspace as it last was.
    if (fileSet.files.size === 0) return;
    const isDone = this.fileJobs.value === 0 && this.#files.hasStored(fileSet);
    if (isDone && !again) return;
    this.#lastFileSet = fileSet;
    this.fileJobs.value++;
    void fileWork(() => this.#storeFiles(fileSet, again)).finally(() => this.fileJobs.value--);
  }

  async #storeFiles(fileSet: FileSet, again: boolean): Promise<void> {
    if (fileSet !== this.#lastFileSet || this.isForgotten.value) return;
    if (this.#files.hasStored(fileSet) && !again) return;
    try {
      const copyFault = await this.#files.store(fileSet);
      const lacking = counted(uncopiedFiles(this.head?.packs ?? []), "file");
      const fault = copyFault && mustBeDropped(lacking, COPY_FAULTS[copyFault]);
      this.#tellOfFiles(fault, copyFault === "shared");
    } catch (thrown) {
      if (this.#endsKeeping(thrown)) return;
      const fault = mustBeDropped("The files", causeOf(thrown));
      this.#tellOfFiles(fault, refusal.value !== undefined);
    }
  }

  /** What holds for every visit is said beside the list, and needs no notice. */
  #tellOfFiles(fault: string | undefined, isUsual: boolean): void {
    if (fault === this.fileFault.value) return;
    this.fileFault.value = fault;
    if (!fault || isUsual) dismissTopic(FILES_TOPIC);
    else post({ topic: FILES_TOPIC, text: fault, isProblem: true, holds: () => this.isOpen });
  }

  /** A view that cannot be stored is not worth a notice: the notes and files give one if it matters. */
  async keepView(view: ViewState | undefined): Promise<void> {
    if (this.isForgotten.value) return;
    const write = async (head: Head): Promise<void> => {
      head.view = view ?? head.view;
      head.usedAt = Date.now();
    };
    await this.storage.edit(write, "relaxed").catch((thrown: unknown) => this.#endsKeeping(thrown));
  }
}
