/** Media queries, such as those of `narrow.css` and `touch.css`, for the script. */

import { type ReadonlySignal, signal } from "@preact/signals";

export function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => (matches.value = media.matches));
  return matches;
}

/** Whether the list can be on screen only in the viewer's place. */
export const isNarrow = matching("(width < 900px)");

const isTouched = matching("(pointer: coarse), (width < 500px)");

/** The height of a row that can be chosen: `usual`, unless a finger needs more. */
export const touchable = (usual: number): number => (isTouched.value ? Math.max(usual, 40) : usual);
