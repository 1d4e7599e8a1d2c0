/** The workspace as a file that is saved and dropped. */

import { messageOf } from "../../shared/errors";
import { ask } from "../engine";
import { save } from "../files/save";
import { post, warn } from "../state/notices";
import { grouped } from "../text";
import { FILE_STEM, mergeWorkspace, pendingNotes, sizeOf, workspace } from "./workspace";

/** More than a workspace may hold, so that the core can tell that a file is past its limit. */
const READ_BYTES = 8 << 20;

const marksNow = (): string => JSON.stringify(workspace.peek().marks);

/** The marks and notes as a file last held them. */
let savedMarks = marksNow();

export async function saveWorkspace(): Promise<void> {
  const marks = marksNow();
  await save(FILE_STEM, "json", await ask("workspaceJson"));
  savedMarks = marks;
}

/** Has the browser ask before the page is left with marks or notes that neither a file nor the device holds. */
export function guardUnsavedMarks(areKept: () => boolean): void {
  addEventListener("beforeunload", (event) => {
    const areUnsaved = workspace.peek().marks.length > 0 && marksNow() !== savedMarks;
    const arePending = pendingNotes.isTyping || pendingNotes.sent > 0;
    if (arePending || (areUnsaved && !areKept())) event.preventDefault();
  });
}

/** Whether a file is meant as one, even if it is damaged or in another encoding. */
export async function isWorkspaceFile(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return false;
  if (file.name.includes(FILE_STEM)) return true;
  // What cannot be read is opened like any other file, which says why.
  const text = await file
    .slice(0, READ_BYTES)
    .text()
    .catch(() => "");
  return text.replaceAll("\0", "").includes('"texeltraceWorkspace"');
}

export async function openWorkspaceFile(file: File): Promise<void> {
  const sizeBefore = sizeOf(workspace.peek());
  const wasSaved = marksNow() === savedMarks;
  try {
    await mergeWorkspace(new Uint8Array(await file.slice(0, READ_BYTES).arrayBuffer()));
  } catch (thrown) {
    warn(`${file.name}: ${messageOf(thrown)}. Your notes and choices are as they were.`);
    return;
  }
  if (wasSaved) savedMarks = marksNow();
  const added = sizeOf(workspace.peek()) - sizeBefore;
  const { summary, entries } = await ask("decisions");
  const idle = entries.filter(({ standing }) => standing !== "in-force");
  post({
    topic: "workspace",
    text: `${file.name} added ${grouped(added)} ${added === 1 ? "entry" : "entries"}. You now have: ${summary}`,
    items: idle.map(({ text }) => text),
  });
}
