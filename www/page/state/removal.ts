/** Takes files out of the page, and puts them back. Only their handles are kept meanwhile. */

import { batch, signal } from "@preact/signals";
import type { Address, Look } from "#core";
import { fileName, topFolder } from "../../shared/paths";
import { reinstate, reset } from "../engine";
import * as journal from "../engine/journal";
import { closeWorkspace } from "../keep/current";
import { counted } from "../text";
import { announceChange, focus, unfocus, withdraw } from "./catalog";
import { forgetLink } from "./history";
import { attempt, dismiss, post } from "./notices";
import { cancelTasks } from "./progress";
import { address, arrive, bytes, go, other, snapshot } from "./view";

const TOPIC = "removal";

export interface Removal {
  /** What was removed, as part of a sentence. */
  what: string;
  paths: string[];
  canBeUndone(): boolean;
  undo(): Promise<void>;
}

/** The newest is first. */
const removals = signal<Removal[]>([]);

export const isGone = (path: string | undefined): boolean =>
  path !== undefined && !journal.openFiles.has(path);

/** A look without the ramp or model of a file that is gone. The view keeps them, for Undo to bring back. */
export function withoutGone(look: Look): Look {
  const { ramp, model, pickedOut } = look;
  if (![ramp, model, pickedOut].some((named) => isGone(named?.path))) return look;
  const ifOpen = (named: Address | undefined): Address | undefined =>
    isGone(named?.path) ? undefined : named;
  return { ...look, ramp: ifOpen(ramp), model: ifOpen(model), pickedOut: ifOpen(pickedOut) };
}

/** The removal that took a file, if it can still be undone. */
export function removalOf(path: string): Removal | undefined {
  return removals.value.find((removal) => removal.paths.includes(path) && removal.canBeUndone());
}

export function putBack(removal: Removal, andThen?: () => void): void {
  attempt("The files could not be put back.", async () => {
    const waiting = post({ topic: TOPIC, text: `Putting back ${removal.what}…` });
    await removal.undo().finally(() => dismiss(waiting));
    batch(() => {
      removals.value = removals.value.filter((other) => other !== removal);
      andThen?.();
      announceChange();
    });
  });
}

/** Announces a removal. `leave` goes on from a view that it has emptied, and Undo returns to that. */
function offerUndo(removal: Removal, leave: (() => void) | undefined): void {
  const left = snapshot();
  const goBack = (): void => {
    if (leave && !address.value) arrive(left);
  };
  batch(() => {
    removals.value = [removal, ...removals.value];
    leave?.();
    announceChange();
  });
  post({
    topic: TOPIC,
    text: `Removed ${removal.what}. Nothing on your disk has changed.`,
    action: { label: "Undo", run: () => putBack(removal, goBack) },
    holds: () => removals.value.includes(removal) && removal.canBeUndone(),
  });
}

function close(paths: string[], what: string): void {
  attempt(`Could not remove ${what}.`, async () => {
    const files = journal.filesAt(paths);
    // A key that is held down asks again before the list has changed.
    if (files.length === 0) return;
    await withdraw(paths);
    const hasFilesInFocus = [...journal.openFiles.keys()].some((path) => topFolder(path) === focus.value);
    if (!hasFilesInFocus) unfocus();
    const removal = {
      what,
      paths,
      canBeUndone: () => paths.some(isGone),
      undo: () => reinstate(files.filter(({ path }) => isGone(path))),
    };
    const emptiesView = isGone(address.value?.path) || isGone(other.value?.path);
    offerUndo(removal, emptiesView ? () => go({}) : undefined);
    if (isGone(bytes.value?.file)) bytes.value = undefined;
  });
}

export const closeFile = (path: string): void => close([path], fileName(path));

export function closeFolder(folder: string): void {
  const paths = [...journal.openFiles.keys()].filter((path) => path.startsWith(`${folder}/`));
  close(paths, `${counted(paths.length, "file")} in ${folder}`);
}

/** The picks and the sealed folders go too, so this can be undone only until something else is opened. */
export function closeAll(): void {
  cancelTasks();
  const contents = journal.contents();
  const paths = [...journal.openFiles.keys()];
  const rejoin = closeWorkspace();
  removals.value = [];
  const removal = {
    what: counted(paths.length, "file"),
    paths,
    canBeUndone: journal.isBlank,
    undo: () => {
      reset(contents);
      return rejoin();
    },
  };
  offerUndo(removal, () => arrive({}));
  forgetLink();
}
