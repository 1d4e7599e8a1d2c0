/** Knows the files of a stored workspace when they are given again. */

import { openFiles } from "../engine/journal";
import { whileOpening } from "../files/intake";
import { originsOf } from "../files/origins";
import { attempt, notify, post } from "../state/notices";
import { join, keeper } from "./current";
import { causeOf, type Kept, kept, WorkspaceStore } from "./database";
import { nameOf } from "./files";
import { Keeper } from "./keeper";
import { notesIn } from "./words";

const nameOfOpen = (): string => nameOf(originsOf(openFiles.values()));

/** The stored workspaces most of whose files are open. */
function keptAlike(): Kept[] {
  return kept.peek().filter(({ head }) => {
    const landmarks = head?.landmarks ?? [];
    return landmarks.filter((path) => openFiles.has(path)).length * 2 > landmarks.length;
  });
}

function sameAsOpen(): Kept | undefined {
  const name = nameOfOpen();
  return keptAlike().find(({ head }) => head?.name === name);
}

/** If the user has given the files of a stored workspace again, the tab goes on with that. */
export async function recogniseFiles(): Promise<void> {
  const same = keeper.peek() ? undefined : sameAsOpen();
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
  if (!keeper.peek() && sameAsOpen()?.id === id) await whileOpening(() => join(id));
  else await new Keeper(new WorkspaceStore(id)).notes.load();
}

/** Notes on a link's files, or on another version of an archive, are brought only if the user asks. */
export function offerNotes(): void {
  const alike = keptAlike().find(({ head }) => head?.notes);
  if (!alike?.head) return;
  post({
    topic: "kept notes",
    text: `This device has ${notesIn(alike.head)} on ${alike.head.name}, which has files like these.`,
    action: {
      label: "Use them here",
      run: () => attempt("They could not be used.", () => takeNotesOf(alike.id)),
    },
    holds: () => keptAlike().some(({ id }) => id === alike.id) && keeper.peek()?.storage.id !== alike.id,
  });
}
