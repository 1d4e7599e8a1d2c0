/** What the page has to tell the user: messages, and long work in progress. */

import { signal } from "@preact/signals";
import { messageOf } from "../../shared/streams";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  isProblem: boolean;
}

export interface Progress {
  label: string;
  done: number;
  total: number;
  cancel(): void;
}

export const notices = signal<Notice[]>([]);
export const progress = signal<Progress | undefined>(undefined);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function notify(text: string, isProblem = false): void {
  const notice = { text, isProblem };
  notices.value = [...notices.value.filter((other) => other.text !== text).slice(-3), notice];
  if (!isProblem) setTimeout(() => dismiss(notice), 5000);
}

/** Runs something that the user asked for, and says so if it fails. */
export function attempt(what: string, work: () => Promise<unknown>): void {
  work().catch((thrown: unknown) => notify(`${what} ${messageOf(thrown)}`, true));
}

export const copyText = (text: string, failure: string): void =>
  attempt(failure, () => navigator.clipboard.writeText(text).then(() => notify("Copied.")));
