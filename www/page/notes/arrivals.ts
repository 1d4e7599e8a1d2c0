/** Tells the user when a real file takes the place of their substitute. */

import { effect } from "@preact/signals";
import { askInBackground } from "../engine";
import { LatestOnly } from "../engine/latest";
import { revision } from "../state/catalog";
import { post } from "../state/notices";
import { FEW_NAMES, someOf } from "../text";
import { workspace } from "./workspace";

/** The names whose real files were open when last asked. */
let arrived = new Set<string>();

async function tellOfArrivals(): Promise<void> {
  const { entries } = await askInBackground("decisions");
  const names = entries.filter(({ standing }) => standing === "superseded").map(({ name }) => name);
  const news = names.filter((name) => !arrived.has(name));
  arrived = new Set(names);
  if (news.length === 0) return;
  const outcome =
    news.length === 1
      ? "file is open, and replaces the substitute"
      : "files are open, and replace the substitutes";
  post({ text: `The real ${outcome} for ${someOf(news)}.`, items: news.length > FEW_NAMES ? news : [] });
}

export function followSubstitutes(): void {
  const queue = new LatestOnly();
  effect(() => {
    void revision.value;
    // If the worker fails, the views that ask it too will say so.
    if (workspace.peek().substitutes.length > 0)
      void queue.run(() => tellOfArrivals().catch(() => undefined));
  });
}
