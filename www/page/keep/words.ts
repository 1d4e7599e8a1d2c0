/** What is stored of a workspace, in words. */

import { countedEntries } from "../notes/workspace";
import { counted, fileSize, someOf } from "../text";
import type { Head } from "./format";
import { storedBytes, uncopiedFiles } from "./packs";

const timeFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const notesIn = ({ notes }: Head): string => countedEntries(notes);

export function summaryOf(head: Head): string {
  const notes = head.notes > 0 ? notesIn(head) : "no notes";
  const files = head.files > 0 ? counted(head.files, "file") : "No files";
  return `${files}, ${notes}. Last used ${timeFormat.format(head.usedAt)}.`;
}

export function storageOf(head: Head): string {
  const parts = head.files > 0 ? ["the list of files", "the view"] : ["the view"];
  if (head.notes > 0) parts.push(`the notes (${fileSize(head.noteBytes)})`);
  if (head.folders.length > 0) parts.push(`the location of ${someOf(head.folders)} on your disk`);
  if (head.packs.some(({ isStored }) => isStored))
    parts.push(`copies of files (${fileSize(storedBytes(head.packs))})`);
  const uncopied = uncopiedFiles(head.packs);
  const lacking = uncopied > 0 ? ` Not copied: ${counted(uncopied, "file")}.` : "";
  return `Stored: ${parts.join(", ")}.${lacking}`;
}
