/** Brings back a stored workspace: its files as they are now, its notes and its view. */

import type { Source } from "../../shared/protocol";
import { limits, reset } from "../engine";
import { openFiles } from "../engine/journal";
import { applyChanges, type Change, tellChanges } from "../files/changes";
import { canPickHandle } from "../files/handles";
import { attemptOpening, openings } from "../files/intake";
import { type Handle, type Origin, root } from "../files/origins";
import { ACCESS_FAULTS, type AccessFault, listAgain, locate } from "../files/refresh";
import { tellOfUnmatched } from "../notes/renames";
import { announceAndMove } from "../state/catalog";
import { otherArchive } from "../state/diff";
import { forgetLink } from "../state/history";
import { type Action, dismissTopic, post } from "../state/notices";
import { asTask } from "../state/progress";
import { checkedView } from "../state/schema";
import { arrive } from "../state/view";
import { counted } from "../text";
import { fileWork } from "./autosave";
import { autosave, closeWorkspace, join } from "./current";
import { WorkspaceStore } from "./database";
import { type Head, type KeptFile, type Listing, originsOnDisk } from "./format";
import { readListing } from "./listings";
import { readPacks } from "./packs";
import { type BackingStore, restore, restoredOrigin, sealedContents } from "./restore";

const FAILED = "The workspace could not be reopened.";
const BLOCKED = "folder out of reach";
const UNCOPIED = "files without copies";

/** Where the user has said that a folder now is. */
interface Move {
  origin: number;
  handle: Handle;
}

interface Gathered {
  backing: BackingStore;
  blocked: Map<Origin, AccessFault>;
}

async function gather(
  storage: WorkspaceStore,
  head: Head,
  listing: Listing,
  move: Move | undefined,
): Promise<Gathered> {
  const origins = listing.origins.map(restoredOrigin);
  const moved = origins.find(({ id }) => id === move?.origin);
  if (moved) moved.handle = Promise.resolve(move?.handle);
  const onDisk = new Set(originsOnDisk(listing).map(({ id }) => id));
  const outcomes = await listAgain(origins.filter(({ id }) => onDisk.has(id)));
  const backing: BackingStore = {
    origins: new Map(origins.map((origin) => [origin.id, origin])),
    found: new Map(),
    packs: await readPacks(storage, head.packs),
  };
  const blocked = new Map<Origin, AccessFault>();
  for (const [origin, outcome] of outcomes) {
    if (typeof outcome === "string") blocked.set(origin, outcome);
    else backing.found.set(origin, outcome);
  }
  return { backing, blocked };
}

/** Shows that work is under way. If the user cancels, `undo` is called, and this throws once the work is over. */
function withProgress<Result>(work: Promise<Result>, undo?: () => void): Promise<Result> {
  return asTask(async ({ cancelled, show }) => {
    cancelled.addEventListener("abort", () => undo?.());
    show("Reopening");
    const result = await work;
    cancelled.throwIfAborted();
    return result;
  });
}

/** Gives the worker these files in place of any others. */
async function load(sources: Source[], files: KeptFile[]): Promise<void> {
  closeWorkspace({ ...sealedContents(sources, files), picks: [] });
  forgetLink();
  await withProgress(limits(), reset);
}

async function restoreOther({ other }: Listing, backing: BackingStore): Promise<void> {
  if (!other) return;
  const { sources, uncopied } = await restore(other.files, backing);
  // With files left out, the comparison would be wrong. The page asks for the archive instead.
  if (uncopied.length === 0) otherArchive.value = { name: other.name, sources };
}

function findAndReopen(id: number, origin: Origin): void {
  attemptOpening(FAILED, async () => {
    const handle = await locate(origin);
    if (handle) await bringBack(id, { origin: origin.id, handle });
  });
}

function actionFor(id: number, origin: Origin, fault: AccessFault): Action | undefined {
  if (fault === "refused") return { label: "Ask again", run: () => reopen(id) };
  return canPickHandle ? { label: "Choose the folder", run: () => findAndReopen(id, origin) } : undefined;
}

/** Holds until more files are opened, or the tab turns to something else. */
function whileUnchanged(): () => boolean {
  const files = openFiles.size;
  const current = autosave.peek();
  return () => openFiles.size === files && autosave.peek() === current;
}

function tellOfBlocked(id: number, blocked: Map<Origin, AccessFault>): void {
  const [first] = blocked;
  if (!first) return;
  const causes = [...blocked].map(([{ name }, fault]) => ACCESS_FAULTS[fault](name));
  post({
    topic: BLOCKED,
    text: `${causes.join(" ")} You can also drop it here. Your notes and choices are still kept.`,
    isProblem: true,
    action: actionFor(id, ...first),
    holds: whileUnchanged(),
  });
}

function tellOfUncopied(name: string, uncopied: KeptFile[]): void {
  const lacking = uncopied.length > 0 ? counted(uncopied.length, "file") : "the files";
  post({
    topic: UNCOPIED,
    text: `This device has no copy of ${lacking} of ${name}. Drop the folder or files here again. Your notes and choices are still kept.`,
    items: uncopied.map(({ path }) => path),
    isProblem: true,
    holds: whileUnchanged(),
  });
}

async function showStored(id: number, head: Head, listing: Listing, backing: BackingStore): Promise<void> {
  root.name = listing.root;
  const joined = await join(id).catch((thrown: unknown) => {
    reset();
    throw thrown;
  });
  await restoreOther(listing, backing);
  joined.startFromStored();
  let changes: Change[] = [];
  for (const [origin, found] of backing.found) changes = changes.concat(await applyChanges(origin, found));
  const view = checkedView(head.view);
  const isGone = [view.address, view.other].some((shown) => shown && !openFiles.has(shown.path));
  announceAndMove(() => arrive(isGone ? {} : view));
  if (changes.length > 0) tellChanges("Since you were last here:", changes);
  await tellOfUnmatched(changes);
}

async function bringBack(id: number, move?: Move): Promise<void> {
  for (const topic of [BLOCKED, UNCOPIED]) dismissTopic(topic);
  const isUndisturbed = whileUnchanged();
  // It may have been closed while its copies were still being made.
  await withProgress(fileWork(() => undefined));
  const storage = new WorkspaceStore(id);
  const { head, value: listing } = await storage.read(readListing);
  const { backing, blocked } = await gather(storage, head, listing, move);
  const { sources, uncopied } = await withProgress(restore(listing.files, backing));
  if (!isUndisturbed()) throw new Error("Other files were opened meanwhile.");
  if (sources.length > 0 || backing.found.size > 0) {
    await load(sources, listing.files);
    await showStored(id, head, listing, backing);
    if (move) autosave.peek()?.keepFiles(true);
  }
  tellOfBlocked(id, blocked);
  if (uncopied.length > 0 || listing.files.length === 0) tellOfUncopied(head.name, uncopied);
}

export function reopen(id: number): void {
  if (openings.value === 0) attemptOpening(FAILED, () => bringBack(id));
}
