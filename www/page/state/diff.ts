/** The archive that the open files are compared with, and the moves among their differences. */

import { computed, signal } from "@preact/signals";
import type { Source } from "../../shared/protocol";
import { type DiffState, diff, go, type Move } from "./view";

/** Only handles are kept. Its files are never among the open ones, and so never in a link. */
export interface OtherArchive {
  name: string;
  /** A folder's files, or a zip's members. */
  sources: Source[];
}

export const otherArchive = signal<OtherArchive | undefined>(undefined);

/** A link brings back the view, but not the other archive. */
export const isChoosingArchive = computed(
  () => diff.value !== undefined && (diff.value.isChoosing === true || !otherArchive.value),
);

export const chooseOtherArchive = (): void => go({ diff: { isChoosing: true } });

/** Takes a step to other differences. */
export const showDiff = (change: DiffState, move?: Move): void =>
  go({ diff: { ...diff.value, ...change } }, move);

/** Changes the list within the current step. */
export function adjustDiff(change: DiffState): void {
  diff.value = { ...diff.value, ...change };
}
