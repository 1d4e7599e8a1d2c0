/** Which stored workspace this tab is in: it starts one for new files, and knows those that it has seen before. */

import { batch, effect, signal, untracked } from "@preact/signals";
import { reset } from "../engine";
import { type Contents, fileOf, NO_CHOICES, openFiles } from "../engine/journal";
import { openings, whileOpening } from "../files/intake";
import { originsOf } from "../files/origins";
import { mergeWorkspace, replaceWorkspace, workspace } from "../notes/workspace";
import { revision } from "../state/catalog";
import { otherArchive } from "../state/diff";
import { attempt, notify, post } from "../state/notices";
import { address, snapshot, type ViewState } from "../state/view";
import { causeOf, erase, type Kept, kept, listKept, otherTabs, Shelf } from "./database";
import { landmarksAmong, nameOf } from "./files";
import { newHead } from "./format";
import { dropStrayChoices, filesToKeep, followBorrowed, forgetDisplaced, isGuest } from "./guests";
import { Keeper } from "./keeper";
import { notesIn } from "./words";

/** How many workspaces without any note or choice are kept. */
export const MOST_WITHOUT_NOTES = 5;
const VIEW_MS = 300;

/** Absent while nothing is open but what links have brought. */
export const keeper = signal<Keeper | undefined>(undefined);

/** Whether the tab could be closed without losing a note. */
export function areNotesKept(): boolean {
  const current = keeper.peek();
  return current !== undefined && !current.isForgotten.peek() && current.notes.isUpToDate;
}

/** Nothing, while it is of a link's files. */
function viewToKeep(): ViewState | undefined {
  const view = snapshot();
  const isOnGuest = view.address ? isGuest(view.address.path) : view.list?.focus !== undefined;
  return isOnGuest || openFiles.size === 0 ? undefined : view;
}

const nameOfOpen = (): string => nameOf(originsOf(openFiles.values()));

async function eraseOldest(): Promise<void> {
  const plain = kept.value.filter(({ head }) => head?.notes === 0);
  const oldest = plain.slice(MOST_WITHOUT_NOTES).map(({ id }) => id);
  if (oldest.length > 0) await erase(oldest).catch(() => undefined);
}

/** Starts a new workspace for what is open, if any of that is to be kept. */
export function startKeeping(): void {
  const files = filesToKeep();
  if (files.length === 0) return;
  const head = newHead(nameOf(originsOf(files)), landmarksAmong(files.map(({ path }) => path)));
  const started = new Keeper(new Shelf(Math.random(), head));
  keeper.value = started;
  void started.keepView(viewToKeep()).then(eraseOldest);
}

/** Takes up a stored workspace, whose notes are added to any that the tab has. */
export async function join(id: number): Promise<Keeper> {
  const joined = new Keeper(new Shelf(id));
  await dropStrayChoices();
  await joined.notes.load();
  keeper.value = joined;
  return joined;
}

/**
 * Leaves the workspace as it is stored. Its notes leave the tab with it, unless the tab is all that has them.
 * Returns the way back, for when its files are open again.
 */
function leave(): () => Promise<void> {
  const left = keeper.peek();
  if (!left) return async () => undefined;
  const notes = fileOf(workspace.peek());
  const other = otherArchive.peek();
  void left.keepView(viewToKeep());
  if (left.notes.isUpToDate) attempt("The notes could not be put away.", () => replaceWorkspace(NO_CHOICES));
  else left.notes.write().catch(() => undefined);
  left.isOpen = false;
  keeper.value = undefined;
  otherArchive.value = undefined;
  forgetDisplaced();
  return () =>
    whileOpening(async () => {
      await mergeWorkspace(notes);
      left.isOpen = true;
      keeper.value = left;
      otherArchive.value = other;
    });
}

/** Leaves the workspace and closes its files, in one step, so that they do not start another. */
export function closeWorkspace(next?: Contents): () => Promise<void> {
  return batch(() => {
    const rejoin = leave();
    reset(next);
    return rejoin;
  });
}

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
  else await new Keeper(new Shelf(id)).notes.load();
}

/** Notes on a link's files, or on another version of an archive, are brought only if the user asks. */
function offerNotes(): void {
  const alike = keptAlike().find(({ head }) => head?.notes);
  if (!alike?.head) return;
  post({
    topic: "kept notes",
    text: `This device has ${notesIn(alike.head)} on ${alike.head.name}, which has files like these.`,
    action: {
      label: "Use them here",
      run: () => attempt("They could not be used.", () => takeNotesOf(alike.id)),
    },
    holds: () => keptAlike().some(({ id }) => id === alike.id) && keeper.peek()?.shelf.id !== alike.id,
  });
}

function keepChanges(): void {
  if (!keeper.peek() && openings.peek() === 0) startKeeping();
  void keeper.peek()?.keepNotes();
  if (openings.peek() === 0) keeper.peek()?.keepFiles();
}

function followOpenings(): void {
  let before = 0;
  openings.subscribe((now) => {
    if (now > before && openFiles.size === 0) leave();
    if (now === 0 && before > 0 && !keeper.peek()) offerNotes();
    before = now;
  });
}

/** Calls back once. It takes no second snapshot, which would lay out the page whenever the camera moves. */
function onNextMove(callback: () => void): void {
  let isWatching = false;
  const stop = effect(() => {
    if (isWatching) {
      stop();
      callback();
    } else {
      void [snapshot(), openings.value];
      isWatching = true;
    }
  });
}

/** What is selected is stored at once, and all else of the view a little later. */
function followView(): void {
  const keepNow = (): void => {
    if (openings.peek() === 0) void keeper.peek()?.keepView(viewToKeep());
  };
  const keepAndWatch = (): void => {
    keepNow();
    onNextMove(() => setTimeout(keepAndWatch, VIEW_MS));
  };
  keepAndWatch();
  address.subscribe(() => setTimeout(keepNow));
  let scrolling = 0;
  const onScroll = (): void => {
    clearTimeout(scrolling);
    scrolling = window.setTimeout(keepNow, VIEW_MS);
  };
  addEventListener("scroll", onScroll, { capture: true });
}

function onNewsFromOtherTab(): void {
  void listKept();
  void keeper.peek()?.keepNotes();
}

export function followKept(): void {
  void listKept();
  otherTabs.addEventListener("message", onNewsFromOtherTab);
  followBorrowed();
  followOpenings();
  followView();
  effect(() => {
    void [revision.value, openings.value, otherArchive.value, keeper.value];
    untracked(keepChanges);
  });
}
