/** What is open, and what the core says about the selection. */

import { batch, effect, signal } from "@preact/signals";
import type { Look, View } from "#core";
import { messageOf } from "../../shared/streams";
import { ask, call, picks, reset, sources } from "../engine";
import { keyOf } from "../text";
import { progress } from "./notices";
import { address, bytes, filter, go, look, other, search } from "./view";

/** Rises whenever files or picks change, which is when every answer may have. */
export const revision = signal(0);
export const fileCount = signal(0);

export function changed(): void {
  batch(() => {
    fileCount.value = sources.size;
    revision.value++;
  });
}

/** A view together with the look that it was asked with, so that neither is ever drawn with the other's predecessor. */
export type Shown = { view: View; look: Look; revision: number } | { view?: undefined; problem: string };

export const shown = signal<Shown | undefined>(undefined);

export function followSelection(): void {
  let [asked, answered] = ["", ""];
  effect(() => {
    const [target, style, version] = [address.value, look.value, revision.value];
    const key = target ? `${keyOf(target)}\0${style.reading ?? ""}\0${version}` : "";
    const last = shown.peek();
    const wasAsked = key === asked;
    asked = key;
    if (!target) {
      [shown.value, answered] = [undefined, ""];
    } else if (key === answered && last?.view) {
      shown.value = { ...last, look: style };
    } else if (!wasAsked) {
      void ask("view", target, style)
        .then(
          (view) => ({ view, look: look.peek(), revision: version }),
          (thrown: unknown) => ({ problem: messageOf(thrown) }),
        )
        .then((answer) => {
          if (key === asked) [answered, shown.value] = [key, answer];
        });
    }
  });
}

export async function prefer(choice: string, path: string): Promise<void> {
  picks.set(choice, path);
  await ask("prefer", choice, path);
  changed();
}

/** Closes a file, or every file below a folder. */
export async function remove(path: string, isFolder = false): Promise<void> {
  const paths = isFolder ? [...sources.keys()].filter((own) => own.startsWith(`${path}/`)) : [path];
  for (const gone of paths) sources.delete(gone);
  await call((api) => api.remove(paths));
  batch(() => {
    if ([address.value, other.value].some((at) => at && !sources.has(at.path))) go({});
    if (bytes.value && !sources.has(bytes.value.file)) bytes.value = undefined;
    changed();
  });
}

export function removeAll(): void {
  progress.value?.cancel();
  reset();
  batch(() => {
    go({}, { replace: true });
    history.replaceState(null, "", location.href.split("#")[0]);
    filter.value = undefined;
    search.value = "";
    changed();
  });
}
