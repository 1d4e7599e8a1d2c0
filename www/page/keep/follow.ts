/** Watches the page and the other tabs for what is to be stored. */

import { effect, untracked } from "@preact/signals";
import { openFiles } from "../engine/journal";
import { openings } from "../files/intake";
import { revision } from "../state/catalog";
import { otherArchive } from "../state/diff";
import { address, snapshot } from "../state/view";
import { autosave, leave, startKeeping, viewToKeep } from "./current";
import { listKept, otherTabs } from "./database";
import { followBorrowed } from "./guests";
import { offerNotes } from "./recognition";

const VIEW_MS = 300;

function keepChanges(): void {
  if (!autosave.peek() && openings.peek() === 0) startKeeping();
  void autosave.peek()?.keepNotes();
  if (openings.peek() === 0) autosave.peek()?.keepFiles();
}

function followOpenings(): void {
  let before = 0;
  let wasEmpty = false;
  openings.subscribe((now) => {
    if (now > before && openFiles.size === 0) {
      wasEmpty = true;
      leave();
    }
    if (now === 0 && before > 0) {
      const current = autosave.peek();
      const startsWithoutNotes = wasEmpty && !current?.head?.notes;
      if (!current || startsWithoutNotes) void offerNotes();
      wasEmpty = false;
    }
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
    if (openings.peek() === 0) void autosave.peek()?.keepView(viewToKeep());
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
  void autosave.peek()?.keepNotes();
}

export function followKept(): void {
  void listKept();
  otherTabs.addEventListener("message", onNewsFromOtherTab);
  followBorrowed();
  followOpenings();
  followView();
  effect(() => {
    void [revision.value, openings.value, otherArchive.value, autosave.value];
    untracked(keepChanges);
  });
}
