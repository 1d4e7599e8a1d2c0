/** Tells of the notes and choices whose files have gone from the disk, and moves them after a rename. */

import { groupBy } from "../../shared/collections";
import { fileName } from "../../shared/paths";
import { ask } from "../engine";
import { openFiles } from "../engine/journal";
import type { Change } from "../files/changes";
import { entriesOf, filesOf } from "../keep/entries";
import { type Action, attempt, post } from "../state/notices";
import { counted } from "../text";
import { countedEntries, reviseWorkspace, type Workspace, workspace } from "./workspace";

/** The new path for each old one. */
type Renames = Map<string, string>;

const byStamp = ({ stamp }: Change): string => `${stamp.size} ${stamp.lastModified}`;
const byStampAndName = (change: Change): string => `${byStamp(change)} ${fileName(change.path)}`;

/** A rename keeps a file's size and time. Where many files share those, a move also keeps its name. */
function likelyRenames(changes: Change[]): Renames {
  const renames: Renames = new Map();
  for (const keyOf of [byStamp, byStampAndName]) {
    for (const alike of groupBy(changes, keyOf).values()) {
      const removed = alike.find(({ kind }) => kind === "removed");
      const added = alike.find(({ kind }) => kind === "added");
      if (removed && added && alike.length === 2) renames.set(removed.path, added.path);
    }
  }
  return renames;
}

function renamed(before: Workspace, renames: Renames): Workspace {
  const after = structuredClone(before);
  for (const file of entriesOf(after).flatMap(filesOf)) file.path = renames.get(file.path) ?? file.path;
  return after;
}

/** Another file may have the same size and time, so the user decides. */
function offerToMove(renames: Renames): Action {
  const move = (): Promise<void> => reviseWorkspace((now) => renamed(now, renames));
  return { label: "Move the notes", run: () => attempt("The notes could not be moved.", move) };
}

export async function tellOfUnmatched(changes: Change[]): Promise<void> {
  const notedFiles = entriesOf(workspace.peek()).flatMap(filesOf);
  const noted = new Set(notedFiles.map(({ path }) => path));
  if (!changes.some(({ kind, path }) => kind === "removed" && noted.has(path))) return;
  const { entries } = await ask("decisions");
  const unmatched = entries.filter(({ standing }) => standing === "unmatched");
  if (unmatched.length === 0) return;

  const renames = new Map([...likelyRenames(changes)].filter(([from]) => noted.has(from)));
  const newPaths = [...renames.values()];
  const kept = `The overview keeps ${countedEntries(unmatched.length)} on files that are gone.`;
  const guess = `${counted(renames.size, "file")} may only have been renamed.`;
  post({
    topic: "unmatched notes",
    text: renames.size > 0 ? `${kept} ${guess}` : kept,
    items: [...renames].map(([from, to]) => `${from} → ${to}`),
    action: renames.size > 0 ? offerToMove(renames) : undefined,
    holds: () => openFiles.size > 0 && newPaths.every((path) => openFiles.has(path)),
  });
}
