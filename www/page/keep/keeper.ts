/** Stores one workspace as it changes, and tells the user what could not be. */

import { signal } from "@preact/signals";
import pLimit from "p-limit";
import { isNamed } from "../../shared/errors";
import { LatestOnly } from "../engine/latest";
import { saveWorkspace } from "../notes/file";
import { attempt, dismissTopic, post } from "../state/notices";
import type { ViewState } from "../state/view";
import { counted, fileSize } from "../text";
import { causeOf, FORGOTTEN, kept, refusal, type WorkspaceStore } from "./database";
import { FileKeeper, type Holdings, holdingsNow } from "./files";
import type { Head } from "./format";
import { NoteKeeper } from "./notes";
import { MOST_BYTES, type Shortfall } from "./packs";

const NOTES_TOPIC = "notes not kept";
const FILES_TOPIC = "files not kept";
const RETRY_MS = 5000;

const SHORTFALLS: Record<Shortfall, string> = {
  shared: "Any other page that is opened from disk could read copies, so none are made.",
  limit: `No more than ${fileSize(MOST_BYTES)} are copied for one workspace.`,
  full: "The browser has no room left for this site.",
  changed: "Some have changed on disk.",
  unreadable: "Some have changed on disk.",
};

/** Files are stored in turn, even those of a workspace that has been closed meanwhile. */
export const fileWork = pLimit(1);

export const uncopied = ({ packs }: Head): number =>
  packs.reduce((sum, { files, isStored }) => (isStored ? sum : sum + files), 0);

let hasAskedToPersist = false;

/** Some browsers put this to the user, so it waits until there is work to lose. */
function askToPersist(): void {
  if (!hasAskedToPersist) void navigator.storage?.persist().catch(() => undefined);
  hasAskedToPersist = true;
}

export class Keeper {
  readonly storage: WorkspaceStore;
  readonly notes: NoteKeeper;
  /** Whether the tab's notes are this workspace's. */
  isOpen = true;
  readonly isForgotten = signal(false);
  /** Why the notes are not stored, and why the files are not. */
  readonly noteFault = signal<string | undefined>(undefined);
  readonly fileFault = signal<string | undefined>(undefined);
  readonly fileJobs = signal(0);
  #files: FileKeeper;
  #lastHoldings: Holdings | undefined;
  readonly #noteWork = new LatestOnly();
  #retry = 0;

  constructor(storage: WorkspaceStore) {
    this.storage = storage;
    this.notes = new NoteKeeper(storage);
    this.#files = new FileKeeper(storage);
  }

  get head(): Head | undefined {
    return kept.value.find(({ id }) => id === this.storage.id)?.head;
  }

  /** Takes the open files for the stored ones, which they have been read from. */
  startFromStored(): void {
    this.#files = new FileKeeper(this.storage, holdingsNow());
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
    if (this.noteFault.value === cause) return;
    this.noteFault.value = cause;
    post({
      topic: NOTES_TOPIC,
      text: `Your latest notes and choices are only in this tab. ${cause}`,
      isProblem: true,
      action: { label: "Save them to a file", run: () => attempt("They could not be saved.", saveWorkspace) },
    });
  }

  /** With `again`, the copies that failed before are tried once more. */
  keepFiles(again = false): void {
    const holdings = holdingsNow();
    // Removing the last file leaves the workspace as it last was.
    if (holdings.files.size === 0) return;
    const isDone = this.fileJobs.value === 0 && this.#files.hasStored(holdings);
    if (isDone && !again) return;
    this.#lastHoldings = holdings;
    this.fileJobs.value++;
    void fileWork(() => this.#storeFiles(holdings, again)).finally(() => this.fileJobs.value--);
  }

  async #storeFiles(holdings: Holdings, again: boolean): Promise<void> {
    if (holdings !== this.#lastHoldings || this.isForgotten.value) return;
    if (this.#files.hasStored(holdings) && !again) return;
    try {
      const shortfall = await this.#files.store(holdings);
      const lacking = counted(this.head ? uncopied(this.head) : 0, "file");
      this.#tellOfFiles(
        shortfall && `${lacking} will have to be dropped again after a reload. ${SHORTFALLS[shortfall]}`,
        shortfall === "shared",
      );
    } catch (thrown) {
      if (this.#endsKeeping(thrown)) return;
      this.#tellOfFiles(
        `The files will have to be dropped again after a reload. ${causeOf(thrown)}`,
        refusal.value !== undefined,
      );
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
