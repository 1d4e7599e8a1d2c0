/** Lists the files of a folder that was dropped or picked. */

import { messageOf } from "../../shared/errors";
import { belowTopFolder, inFolder } from "../../shared/paths";
import { nextTask } from "../../shared/tasks";
import type { Intake } from "./intake";

/** What the files of a folder are given to. */
export type Offered = Pick<Intake, "offer" | "isCancelled">;

/** Chromium hands over files in one endless task for as long as more are asked for, unless the page pauses. */
const DROPPED_PER_TASK = 20;
const PICKED_PER_TASK = 2000;

export const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise((resolve, reject) => entry.file(resolve, reject));

/** A reader gives its entries a hundred at a time, until it gives none. */
const nextEntries = (reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> =>
  new Promise((resolve, reject) => reader.readEntries(resolve, reject));

async function offerEntry(intake: Offered, entry: FileSystemEntry, folderPath: string): Promise<void> {
  const path = inFolder(folderPath, entry.name);
  try {
    if (isFolder(entry)) await offerDropped(intake, entry, path);
    else intake.offer({ path, blob: await fileOf(entry as FileSystemFileEntry), isInFolder: true });
  } catch (thrown) {
    intake.offer({ path, blob: new Blob(), fault: messageOf(thrown) });
  }
}

/** Offers all that is below a dropped folder, which has `path` in the catalog. */
export async function offerDropped(
  intake: Offered,
  folder: FileSystemDirectoryEntry,
  path: string,
): Promise<void> {
  const reader = folder.createReader();
  while (!intake.isCancelled) {
    const entries = await nextEntries(reader);
    if (entries.length === 0) return;
    const files = entries.filter(({ isFile }) => isFile);
    while (files.length > 0) {
      const some = files.splice(0, DROPPED_PER_TASK);
      await Promise.all(some.map((file) => offerEntry(intake, file, path)));
      await nextTask();
    }
    for (const inner of entries.filter(isFolder)) await offerEntry(intake, inner, path);
  }
}

/** Offers the files of a picked folder, which has `path` in the catalog. */
export async function offerPicked(intake: Offered, files: File[], path: string): Promise<void> {
  for (const [at, blob] of files.entries()) {
    const inner = belowTopFolder(blob.webkitRelativePath) || blob.name;
    intake.offer({ path: inFolder(path, inner), blob, isInFolder: true });
    if ((at + 1) % PICKED_PER_TASK === 0) await nextTask();
  }
}
