/** The user's marks and choices. The core makes each change, and the page keeps the result as plain data. */

import { batch, type ReadonlySignal } from "@preact/signals";
import pLimit from "p-limit";
import type { Address, Finding, Mark, Session, Wanted } from "#core";
import type { Question } from "../../shared/protocol";
import { ask, call } from "../engine";
import { fileOf, workspace as recorded, type Workspace } from "../engine/journal";
import { announceChange } from "../state/catalog";
import { grouped } from "../text";

export type { Workspace };

/** What a saved workspace is called, before its extension. */
export const FILE_STEM = "texeltrace-workspace";

/** The current workspace. It is the content of the workspace file, and may name files that are not open. */
export const workspace: ReadonlySignal<Workspace> = recorded;

export function sizeOf({ marks, substitutes, picks, palettes }: Workspace): number {
  return marks.length + substitutes.length + picks.length + palettes.length;
}

export const countedEntries = (count: number): string =>
  count === 1 ? "1 note or choice" : `${grouped(count)} notes and choices`;

const inTurn = pLimit(1);

async function changeNow<Q extends Question>(edit: Q, ...args: Parameters<Session[Q]>): Promise<void> {
  // Both in one call, so that a worker which dies between them is given the edit again.
  const json = await call(async (api) => {
    await api.ask(edit, args);
    return api.ask("workspaceJson", []);
  });
  batch(() => {
    recorded.value = JSON.parse(json as string);
    announceChange();
  });
}

/** Changes are made in the order that they were asked for. One that the core refuses throws, and changes nothing. */
const change: typeof changeNow = (edit, ...args) => inTurn(() => changeNow(edit, ...args));

/** Resolves once the changes that were asked for so far have been made. */
export const changesMade = (): Promise<void> => inTurn(() => undefined);

/** Replaces the workspace with what `revise` makes of it, once the changes before have been made. */
export function reviseWorkspace(revise: (now: Workspace) => Workspace): Promise<void> {
  return inTurn(() => changeNow("setWorkspace", fileOf(revise(recorded.peek()))));
}

/** Replaces every mark and choice. The files that they name may be opened before or after. */
export const replaceWorkspace = (next: Workspace): Promise<void> => change("setWorkspace", fileOf(next));

/** Adds what a workspace file has. The user's own marks and choices prevail, and no note is lost. */
export const mergeWorkspace = (file: Uint8Array): Promise<void> => change("mergeWorkspace", file);

/** The notes that `workspace` does not hold yet: one that is being typed, and those on their way to the core. */
export const pendingNotes = { isTyping: false, sent: 0 };

/** Without a mark, the note goes too. */
export async function setMark(on: Address | Finding, mark: Mark | undefined, note: string): Promise<void> {
  pendingNotes.sent++;
  try {
    if ("path" in on) await change("mark", on, mark, note);
    else await change("markFinding", on.file, on.offset, on.message, mark, note);
  } finally {
    pendingNotes.sent--;
  }
}

export function substitute({ missing, name }: Wanted, address: Address | undefined): Promise<void> {
  return change("substitute", missing, name, address);
}

export function applyPalette(path: string, lender: string | undefined): Promise<void> {
  return change("applyPalette", path, lender);
}

/** An empty path undoes every pick for its choice. */
export const prefer = (choice: string, path: string): Promise<void> => change("prefer", choice, path);

export const forgetUnmatched = (): Promise<void> => change("forgetUnmatched");

/** The choices that are in force among some files, under their paths here, and without any mark. */
export async function choicesAmong(paths: string[]): Promise<Workspace> {
  return JSON.parse(await ask("choicesAmong", paths));
}
