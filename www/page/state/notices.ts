/** What the page has to tell the user: messages, and long work in progress. */

import { signal } from "@preact/signals";
import { messageOf } from "../../shared/errors";

const PASSING_MS = 5000;

export interface Notice {
  text: string;
  /** Every file or cause that the text counts. */
  items: string[];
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

function post(notice: Notice): Notice {
  const others = notices.peek().filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice];
  return notice;
}

/** Says something in passing. */
export function notify(text: string): void {
  const notice = post({ text, items: [], isProblem: false });
  setTimeout(() => dismiss(notice), PASSING_MS);
}

export const warn = (text: string, items: string[] = []): Notice => post({ text, items, isProblem: true });

/** Says something that is no fault, but has more to read than passing allows. */
export const inform = (text: string, items: string[]): Notice => post({ text, items, isProblem: false });

/** Runs something that the user asked for. If it fails, says `failure` and why. */
export function attempt(failure: string, work: () => Promise<unknown>): void {
  work().catch((thrown: unknown) => warn(`${failure} ${messageOf(thrown)}`));
}
