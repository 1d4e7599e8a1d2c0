/** What is stored of a workspace, in words. */

import { counted, fileSize, grouped, someOf } from "../text";
import type { Head } from "./format";
import { uncopied } from "./keeper";
import { storedBytes } from "./packs";

const timeFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const notesIn = ({ notes }: Head): string =>
  notes === 1 ? "1 note or choice" : `${grouped(notes)} notes and choices`;

export function summaryOf(head: Head): string {
  const notes = head.notes > 0 ? notesIn(head) : "no notes";
  return `${counted(head.files, "file")}, ${notes}. Last used ${timeFormat.format(head.usedAt)}.`;
}

export function storageOf(head: Head): string {
  const parts = ["the list of files", "the view"];
  if (head.notes > 0) parts.push(`the notes (${fileSize(head.noteBytes)})`);
  if (head.folders.length > 0) parts.push(`the way to ${someOf(head.folders)} on your disk`);
  if (head.packs.some(({ isStored }) => isStored))
    parts.push(`copies of files (${fileSize(storedBytes(head.packs))})`);
  const lacking = uncopied(head) > 0 ? ` Not copied: ${counted(uncopied(head), "file")}.` : "";
  return `Stored: ${parts.join(", ")}.${lacking}`;
}
