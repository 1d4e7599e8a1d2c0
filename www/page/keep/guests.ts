/** What a link brings is a guest: it is stored only once the user has marked or chosen something in its files. */

import type { Source } from "../../shared/protocol";
import { NO_CHOICES, openFiles, type Workspace, workspace } from "../engine/journal";
import { reviseWorkspace } from "../notes/workspace";
import { type Entry, entriesOf, lackedBy, only, union } from "./entries";

/** The choices that links have made, and those of the user's that they took the place of. */
let borrowed = NO_CHOICES;
let displaced = NO_CHOICES;

/** Runs work that makes a link's choices. */
export async function borrow(work: () => Promise<void>): Promise<void> {
  let before = workspace.peek();
  const stop = workspace.subscribe((now) => {
    displaced = union(displaced, { ...lackedBy(borrowed, lackedBy(now, before)), marks: [] });
    borrowed = union(borrowed, { ...lackedBy(before, now), marks: [] });
    before = now;
  });
  await work().finally(stop);
}

/** A choice that the user has taken back is theirs if they make it again. */
export function followBorrowed(): void {
  workspace.subscribe((now) => {
    if (entriesOf(borrowed).length > 0) borrowed = lackedBy(lackedBy(now, borrowed), borrowed);
  });
}

export function forgetDisplaced(): void {
  displaced = NO_CHOICES;
}

const linkOf = (entry: Entry): string | undefined => openFiles.get(entry.file.path)?.link;

/** A link's choices outlast its files, and must not shape a workspace that is opened afterwards. */
export async function dropStrayChoices(): Promise<void> {
  const strays = only(borrowed, (entry) => linkOf(entry) === undefined);
  if (entriesOf(strays).length > 0) await reviseWorkspace((now) => lackedBy(strays, now));
}

/** The links in whose files the user has done some work. */
function adoptedLinks(): Set<string | undefined> {
  const own = lackedBy(borrowed, workspace.peek());
  return new Set(entriesOf(own).flatMap((entry) => linkOf(entry) ?? []));
}

export function filesToKeep(): Source[] {
  const adopted = adoptedLinks();
  return [...openFiles.values()].filter(({ link }) => link === undefined || adopted.has(link));
}

export function notesToKeep(): Workspace {
  const adopted = adoptedLinks();
  const guests = only(borrowed, (entry) => !adopted.has(linkOf(entry)));
  return union(lackedBy(guests, workspace.peek()), displaced);
}

/** Whether a path is of a link's file that is not stored. */
export function isGuest(path: string): boolean {
  const link = openFiles.get(path)?.link;
  return link !== undefined && !adoptedLinks().has(link);
}
