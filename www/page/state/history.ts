/**
 * The steps that Back and Forward retrace.
 *
 * Browsers keep about 50 entries of history, and refuse calls that come too fast. So the page keeps the steps
 * itself, and the browser's entries only tell it how far the user went. While there are enough, each step has
 * one. After that the steps in the middle share one, to which the browser is sent back after each move.
 */

import { clamp } from "../numbers";

const MOST_ENTRIES = 40;
/** The entry that is shared. Those before it take a burst of Back presses without the page being left. */
const SHARED_ENTRY = 10;

/** What an entry holds beside its view, which is only for after a reload. */
interface Stamp {
  trail?: number;
  entry?: number;
}

/** Moves that make one step for as long as nothing else comes between them. */
export type Run = "browsing" | "typing" | "link";

export class Trail<View extends object> {
  readonly #id = Math.random();
  /** The current step is written only on leaving it, since cameras and scroll positions change too often. */
  readonly #steps: View[];
  #step = 0;
  #entry = 0;
  #lastEntry = 0;
  /** The entry to which the browser has been sent, until it is there. */
  #sentTo: number | undefined;
  run: Run | undefined;

  constructor(first: View) {
    this.#steps = [first];
    this.#write("replaceState", 0, first);
  }

  get isAtStart(): boolean {
    return this.#step === 0;
  }

  /** Whether the state of a browser's entry was written by this trail. */
  owns(state: Stamp | null): state is Required<Stamp> {
    return state?.trail === this.#id;
  }

  add(from: View, to: View): void {
    if (!this.owns(history.state)) this.#write("replaceState", this.#entry, from);
    this.#append(from, to);
    if (this.#entry < MOST_ENTRIES && this.#write("pushState", this.#entry + 1, to)) this.#enterNewEntry();
    else this.#align();
  }

  /** Takes as a step the entry that the browser itself has made, for a link in the address bar. */
  adopt(view: View): void {
    this.#append(view, view);
    this.#enterNewEntry();
    this.#write("replaceState", this.#entry, view);
  }

  /** Follows the browser to an entry, and returns the view to show in place of `from`, if any. */
  follow(entry: number, from: View): View | undefined {
    const distance = entry === this.#sentTo ? 0 : entry - this.#entry;
    this.#entry = entry;
    this.#sentTo = undefined;
    if (distance === 0) return undefined;
    this.run = undefined;
    this.#steps[this.#step] = from;
    this.#step = clamp(this.#step + distance, 0, this.#steps.length - 1);
    this.#align();
    return this.#steps[this.#step];
  }

  #append(from: View, to: View): void {
    this.#steps.length = this.#step;
    this.#steps.push(from, to);
    this.#step++;
  }

  #enterNewEntry(): void {
    this.#entry++;
    this.#lastEntry = this.#entry;
    this.#sentTo = undefined;
  }

  /** Sends the browser to the entry from which every step, and no more, can be reached. */
  #align(): void {
    const stepsAhead = this.#steps.length - 1 - this.#step;
    const countedFromEnd = Math.max(SHARED_ENTRY, this.#lastEntry - stepsAhead);
    const entry = Math.min(this.#step, countedFromEnd, this.#lastEntry);
    if (entry === this.#entry || entry === this.#sentTo) return;
    this.#sentTo = entry;
    history.go(entry - this.#entry);
  }

  /** Returns whether the browser did it. Past its ration, one browser throws and another does nothing. */
  #write(method: "pushState" | "replaceState", entry: number, view: View): boolean {
    try {
      history[method]({ ...view, trail: this.#id, entry }, "");
    } catch {
      return false;
    }
    return history.state?.entry === entry;
  }
}

/** Takes a link out of the address, so that a reload does not open it again. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(history.state, "", location.href.replace(/#.*/s, ""));
}
