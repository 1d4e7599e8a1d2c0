/** What the page has to tell the user. */

import { signal } from "@preact/signals";
import { messageOf } from "../../shared/errors";

const PASSING_MS = 5000;

/** A button on a notice, such as Undo. Pressing it also dismisses the notice. */
export interface Action {
  label: string;
  run(): unknown;
}

export interface Notice {
  text: string;
  /** Every file or cause that the text counts. */
  items?: string[] | undefined;
  isProblem?: boolean;
  action?: Action | undefined;
  /** A notice takes the place of the last on its topic. Without one, its text is its topic. */
  topic?: string;
  /** Asked whenever the open files change. The notice leaves once it no longer holds. */
  holds?(): boolean;
}

export const notices = signal<Notice[]>([]);

export const topicOf = ({ topic, text }: Notice): string => topic ?? text;

export const isPosted = (topic: string): boolean => notices.peek().map(topicOf).includes(topic);

function keepOnly(isKept: (notice: Notice) => boolean): void {
  notices.value = notices.peek().filter(isKept);
}

export const dismiss = (notice: Notice): void => keepOnly((other) => other !== notice);

export const dismissTopic = (topic: string): void => keepOnly((notice) => topicOf(notice) !== topic);

export const dismissStale = (): void => keepOnly((notice) => notice.holds?.() ?? true);

/** Shows a notice until it is dismissed, is replaced or no longer holds. */
export function post(notice: Notice): Notice {
  dismissTopic(topicOf(notice));
  notices.value = [...notices.peek(), notice];
  return notice;
}

/** Says something in passing. */
export function notify(text: string): void {
  const notice = post({ text });
  setTimeout(() => dismiss(notice), PASSING_MS);
}

export const warn = (text: string, items?: string[]): Notice => post({ text, items, isProblem: true });

/** Runs something that the user asked for. If it fails, says `failure` and why. */
export function attempt(failure: string, work: () => Promise<unknown>): void {
  work().catch((thrown: unknown) => warn(`${failure} ${messageOf(thrown)}`));
}
