/** Opens what the user drops or picks, and chooses what to show of it. */

import type { Address, Finding } from "#core";
import { topFolder } from "../../shared/paths";
import type { Added } from "../../shared/protocol";
import { ask } from "../engine";
import { openFiles } from "../engine/journal";
import { recogniseFiles } from "../keep/recognition";
import { isWorkspaceFile, openWorkspaceFile } from "../notes/file";
import { resumeWaitingLink } from "../share/copies";
import { openIfSavedPage } from "../share/receive";
import { announceAndMove } from "../state/catalog";
import { notify, warn } from "../state/notices";
import { address, go, open } from "../state/view";
import { closeVanished } from "./changes";
import { isFolder, offerDropped, offerPicked } from "./folders";
import { handleOf } from "./handles";
import { attemptOpening, Intake, membersOf } from "./intake";
import { newOrigin, type Origin, root } from "./origins";
import { damageIn, tellDamage, tellSummary, tellVanished } from "./summary";

/** More files than this are an archive, which opens on its overview. */
const HANDFUL = 40;

/** A file or folder that the user gave directly. */
interface Item {
  file: File | null;
  entry?: FileSystemEntry | null;
  handle?: Origin["handle"] | undefined;
}

function pathOfFolder(name: string, isAlone: boolean): string {
  if (openFiles.size === 0 && isAlone) root.name = name;
  return name === root.name ? "" : name;
}

/** The file that the others serve. An archive has none. */
async function mainFileOf({ paths, hasFolders }: Intake): Promise<string | undefined> {
  const isArchive = paths.length > (hasFolders ? 1 : HANDFUL);
  return isArchive ? undefined : ask("mainFile", paths);
}

/** Whether new files may just have mended what is on screen, which should then stay to show it. */
async function maySupplyView(main: string | undefined): Promise<boolean> {
  if (main === undefined) return address.value !== undefined;
  const users = await ask("list", { usedBy: { path: main } }, 0, 0);
  return users.total > 0;
}

/** What is on screen once files have come. */
type Showing = "the same" | "the overview" | Address;

async function showingAfter(intake: Intake, hadFiles: boolean): Promise<Showing> {
  const main = await mainFileOf(intake);
  const hasReplaced = intake.added.some(({ replaced }) => replaced === "changed");
  const mayHaveMended = hasReplaced || (hadFiles && (await maySupplyView(main)));
  if (mayHaveMended) return "the same";
  return main === undefined ? "the overview" : { path: main, part: "" };
}

/** Says what the view will not. */
function report(added: Added[], damage: Finding[], showing: Showing): void {
  const isOnScreen = ({ file }: Finding): boolean => typeof showing === "object" && showing.path === file;
  const hasDuplicates = added.some(({ replaced }) => replaced === "same");
  if (!damage.every(isOnScreen)) tellDamage(added, damage);
  else if (showing === "the same" || hasDuplicates) tellSummary(added);
}

async function takeAndShow(find: (intake: Intake) => Promise<void>): Promise<void> {
  const hadFiles = openFiles.size > 0;
  const addressBefore = address.value;
  const intake = await Intake.run(find);
  if (intake.added.length === 0) {
    if (!intake.isCancelled) notify("There were no files in that.");
    return;
  }
  tellVanished(await closeVanished(intake));
  await recogniseFiles();
  if (await resumeWaitingLink(intake.paths)) return;

  const next = await showingAfter(intake, hadFiles);
  // An overview of these files alone counts the damaged ones in its verdict.
  const damage = next === "the overview" && !hadFiles ? [] : await damageIn(intake.added);
  const hasUserMovedOn = address.value !== addressBefore;
  const showing = hasUserMovedOn ? "the same" : next;
  report(intake.added, damage, showing);
  if (showing === "the same") return;
  announceAndMove(() => (showing === "the overview" ? go({}) : open(showing)));
}

async function offerFolder(intake: Intake, entry: FileSystemDirectoryEntry, origin: Origin): Promise<void> {
  await intake.turnTo(origin);
  intake.hasFolders = true;
  await offerDropped(intake, entry, origin.path).catch(() =>
    warn(`The browser would not list ${entry.name}. Use “Open folder”, which also works from disk.`),
  );
}

/** The way to offer an item. Whether a file is a zip is asked at once, so that many do not wait on one another. */
function offerOf(
  intake: Intake,
  { file, entry, handle }: Item,
  isAlone: boolean,
): (() => Promise<void>) | undefined {
  if (entry && isFolder(entry)) {
    const origin = newOrigin("folder", entry.name, pathOfFolder(entry.name, isAlone), handle);
    return () => offerFolder(intake, entry, origin);
  }
  if (!file) return undefined;
  const source = { path: file.name, blob: file };
  const members = membersOf(source);
  return async () => {
    await intake.turnTo(newOrigin("file", file.name, "", handle));
    await intake.offerOpened(source, members);
  };
}

const FAILED = "The files could not be opened.";

async function openAssets(items: Item[]): Promise<void> {
  const isAlone = items.length === 1;
  const loneFile = isAlone ? items[0]?.file : undefined;
  if (loneFile && (await openIfSavedPage(loneFile))) return;
  if (openFiles.size === 0) root.name = undefined;
  await takeAndShow(async (intake) => {
    for (const offer of items.map((item) => offerOf(intake, item, isAlone))) await offer?.();
  });
}

/** Workspace files come last, so that what they match can be told. */
function openItems(items: Item[]): void {
  attemptOpening(FAILED, async () => {
    const workspaces: File[] = [];
    const assets: Item[] = [];
    for (const item of items) {
      if (item.file && (await isWorkspaceFile(item.file))) workspaces.push(item.file);
      else assets.push(item);
    }
    if (assets.length > 0 || workspaces.length === 0) await openAssets(assets);
    for (const file of workspaces) await openWorkspaceFile(file);
  });
}

export function openDropped(transfer: DataTransfer): void {
  // The items are gone once the drop's handler returns, so everything is taken from them now.
  const files = [...transfer.items].filter(({ kind }) => kind === "file");
  const items = files.map((item) => {
    const entry = item.webkitGetAsEntry();
    const wantsHandle = entry?.isDirectory || files.length <= HANDFUL;
    return { entry, file: item.getAsFile(), handle: wantsHandle ? handleOf(item) : undefined };
  });
  if (items.length > 0) openItems(items);
}

export function openPickedFiles(files: File[]): void {
  openItems(files.map((file) => ({ file })));
}

export function openPickedFolder(files: File[]): void {
  const name = topFolder(files[0]?.webkitRelativePath ?? "");
  const offer = async (intake: Intake): Promise<void> => {
    const origin = newOrigin("folder", name, pathOfFolder(name, true));
    await intake.turnTo(origin);
    intake.hasFolders = true;
    await offerPicked(intake, files, origin.path);
  };
  attemptOpening(FAILED, () => takeAndShow(offer));
}
