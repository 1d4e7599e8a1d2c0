/** The ways that files arrive: dropped, picked, or in a bundle. */

import { messageOf } from "../../shared/streams";
import { ask, sources } from "../engine";
import { openIfSaved, resumeWaitingLink } from "../share/receive";
import { notify } from "../state/notices";
import { address, go, open } from "../state/view";
import { counted } from "../text";
import { Intake, opening } from "./intake";

/** More files than this are an archive, which opens on its overview. */
const HANDFUL = 40;

/** Paths start inside the first folder that is opened, as they do on the command line. */
let rootFolder: string | undefined;

function prefixOf(folder: string, isAlone: boolean): string {
  if (sources.size === 0) rootFolder = isAlone ? folder : undefined;
  return folder === rootFolder ? "" : `${folder}/`;
}

/** `files` are those that were given directly, as against within a folder. */
function take(files: (File | null)[], find: (intake: Intake) => Promise<unknown>): void {
  opening("The files could not be opened.", async () => {
    if (files.length === 1 && files[0] && (await openIfSaved(files[0]))) return;
    const [before, wasAt] = [sources.size, address.value];
    const { paths, hasFolders, isCancelled } = await Intake.run(find);
    if (paths.length === 0 && !isCancelled) notify("There were no files in that.");
    if (paths.length === 0 || (await resumeWaitingLink(paths))) return;
    const main = paths.length > (hasFolders ? 1 : HANDFUL) ? undefined : await ask("mainFile", paths);
    const isSupply = main === undefined || (await ask("list", { usedBy: { path: main } }, 0, 0)).total > 0;
    if (address.value !== wasAt || (before > 0 && isSupply && (wasAt || main !== undefined))) {
      // What was on screen may just have been mended, and stays there to show it.
      notify(
        sources.size > before ? `Added ${counted(sources.size - before, "file")}.` : "That is already open.",
      );
    } else if (main === undefined) {
      go({});
    } else {
      open({ path: main, part: "" });
    }
  });
}

/** Chromium hands over files in one endless task for as long as more are asked for, unless the page pauses. */
const FILES_PER_TASK = 20;

/** Lets the page draw. A timer would do, but those crawl in a background tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => (port1.onmessage = resume)).finally(() => port1.close());
}

async function walk(intake: Intake, folder: FileSystemDirectoryEntry, prefix: string): Promise<void> {
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    const path = prefix + entry.name;
    try {
      if (entry.isDirectory) await walk(intake, entry as FileSystemDirectoryEntry, `${path}/`);
      else
        intake.offer({
          path,
          isInFolder: true,
          blob: await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)),
        });
    } catch (thrown) {
      intake.offer({ path, blob: new Blob(), fault: messageOf(thrown) });
    }
  };
  // A reader gives its entries a hundred at a time, until it gives none.
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
  for (let entries = await next(); entries.length > 0 && !intake.isCancelled; entries = await next()) {
    const files = entries.filter(({ isFile }) => isFile);
    while (files.length > 0) {
      await Promise.all(files.splice(0, FILES_PER_TASK).map(visit));
      await nextTask();
    }
    for (const entry of entries) if (entry.isDirectory) await visit(entry);
  }
}

export function openDrop(transfer: DataTransfer): void {
  // The items are gone once this handler returns, so everything is taken from them now.
  const items = [...transfer.items]
    .filter(({ kind }) => kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  if (items.length === 0) return;
  const offer = async (intake: Intake, { entry, file }: (typeof items)[number]): Promise<void> => {
    if (entry?.isDirectory) {
      intake.hasFolders = true;
      await walk(intake, entry as FileSystemDirectoryEntry, prefixOf(entry.name, items.length === 1)).catch(
        () =>
          notify(
            `The browser would not list ${entry.name}. Use “Open folder”, which also works from disk.`,
            true,
          ),
      );
    } else if (file) {
      await intake.offerOpened({ path: file.name, blob: file });
    }
  };
  take(
    items.map(({ file }) => file),
    (intake) => Promise.all(items.map((item) => offer(intake, item))),
  );
}

export function openFiles(files: File[]): void {
  take(files, (intake) => Promise.all(files.map((blob) => intake.offerOpened({ path: blob.name, blob }))));
}

export function openFolder(files: File[]): void {
  take([], async (intake) => {
    const folder = files[0]?.webkitRelativePath.split("/")[0] ?? "";
    const prefix = prefixOf(folder, true);
    intake.hasFolders = true;
    for (const [at, blob] of files.entries()) {
      const path = prefix + (blob.webkitRelativePath.slice(folder.length + 1) || blob.name);
      intake.offer({ path, blob, isInFolder: true });
      if (at % 2000 === 1999) await nextTask();
    }
  });
}
