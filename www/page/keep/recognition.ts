/** Knows the files of a stored workspace when they are given again. */

import type { StoredFile } from "#core";
import { distinct } from "../../shared/collections";
import { inFolder } from "../../shared/paths";
import { NO_CHOICES, openFiles, sizeOfPath } from "../engine/journal";
import { whileOpening } from "../files/intake";
import { originsOf } from "../files/origins";
import { attempt, notify, post } from "../state/notices";
import { autosave, join } from "./current";
import { causeOf, type Kept, kept, storedNotes, WorkspaceStore } from "./database";
import { entriesOf } from "./entries";
import { nameOf } from "./files";
import type { Head } from "./format";
import { NoteSync, parseNotes } from "./notes";
import { notesIn } from "./words";

const nameOfOpen = (): string => nameOf(originsOf(openFiles.values()));

function isMostlyOpen({ landmarks }: Head): boolean {
  const open = landmarks.filter((path) => openFiles.has(path));
  return open.length * 2 > landmarks.length;
}

function sameAsOpen(): Kept | undefined {
  const name = nameOfOpen();
  return kept.peek().find(({ head }) => head?.name === name && isMostlyOpen(head));
}

/** A folder's name is part of its files' paths unless it was the first to be opened, then or now. */
function isAnyOpen(files: StoredFile[]): boolean {
  const folders = originsOf(openFiles.values()).map(({ path }) => path);
  return distinct(folders).some((folder) => files.some((file) => isOpenIn(folder, file)));
}

function isOpenIn(folder: string, { path, size }: StoredFile): boolean {
  const belowTop = path.slice(path.indexOf("/") + 1);
  const candidates = [inFolder(folder, path), inFolder(folder, belowTop)];
  return candidates.some((candidate) => openFiles.has(candidate) && sizeOfPath(candidate) === size);
}

/** If the user has given the files of a stored workspace again, the tab goes on with that. */
export async function recogniseFiles(): Promise<void> {
  const same = autosave.peek() ? undefined : sameAsOpen();
  if (!same?.head) return;
  try {
    await join(same.id);
    if (same.head.notes > 0) notify(`Brought back ${notesIn(same.head)} from this device.`);
  } catch (thrown) {
    post({
      text: `What is kept of ${same.head.name} could not be used. ${causeOf(thrown)}`,
      isProblem: true,
    });
  }
}

async function takeNotesOf(id: number): Promise<void> {
  if (!autosave.peek() && sameAsOpen()?.id === id) await whileOpening(() => join(id));
  else await new NoteSync(new WorkspaceStore(id)).load();
}

interface Match {
  id: number;
  head: Head;
  /** Whether the files that it was known by are still open. */
  holds(): boolean;
}

/** The last used workspace that has notes for what is open, which may be just one of its folders. */
async function findNotes(): Promise<Match | undefined> {
  for (const { id, head } of kept.peek()) {
    if (!head?.notes) continue;
    if (isMostlyOpen(head)) return { id, head, holds: () => isMostlyOpen(head) };
    const notes = await storedNotes(id)
      .then(parseNotes)
      .catch(() => NO_CHOICES);
    const files = entriesOf(notes).map(({ file }) => file);
    const holds = (): boolean => isAnyOpen(files);
    if (holds()) return { id, head, holds };
  }
  return undefined;
}

/** Notes on a link's files, or on another version of an archive, are brought only if the user asks. */
export async function offerNotes(): Promise<void> {
  const match = await findNotes();
  if (!match) return;
  const { id, head, holds } = match;
  const isStored = (): boolean => kept.peek().some((workspace) => workspace.id === id);
  post({
    topic: "kept notes",
    text: `This device has ${notesIn(head)} on ${head.name}, which has files like these.`,
    action: { label: "Use them here", run: () => attempt("They could not be used.", () => takeNotesOf(id)) },
    holds: () => holds() && isStored() && autosave.peek()?.storage.id !== id,
  });
}
