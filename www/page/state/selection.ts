/** What the core says about the selected file or part. */

import { effect, signal } from "@preact/signals";
import type { Address, Look, View } from "#core";
import { messageOf } from "../../shared/errors";
import { ask } from "../engine";
import { keyOf } from "../text";
import { revision } from "./catalog";
import { address, bytes, look, showBytes } from "./view";

/** A view with the look and revision that belong to it, so that none is drawn with another's predecessor. */
export interface Shown {
  view: View;
  look: Look;
  revision: number;
}

export const shown = signal<Shown | { view?: undefined; problem: string } | undefined>(undefined);

/** The last question that was put to the core, and the one that `shown` answers. */
let asked = "";
let answered = "";

async function askForView(question: string, target: Address): Promise<void> {
  const askedAt = revision.peek();
  const answer = await ask("view", target, look.peek()).then(
    (view) => ({ view, look: look.peek(), revision: askedAt }),
    (thrown: unknown) => ({ problem: messageOf(thrown) }),
  );
  if (question !== asked) return;
  answered = question;
  shown.value = answer;
}

function updateShown(): void {
  const target = address.value;
  // Of the look, only the reading changes what the core says.
  const question = JSON.stringify([keyOf(target), look.value.reading ?? "", revision.value]);
  const isNew = question !== asked;
  const last = shown.peek();
  asked = question;
  if (!target) {
    answered = "";
    shown.value = undefined;
  } else if (question === answered && last?.view) {
    shown.value = { ...last, look: look.value };
  } else if (isNew) {
    void askForView(question, target);
  }
}

export function followSelection(): void {
  effect(updateShown);
}

export function toggleBytes(): void {
  const view = shown.value?.view;
  if (bytes.value || !view) bytes.value = undefined;
  else showBytes(view.row.address.path, view.span);
}

export function canCompare({ body, row }: View): boolean {
  const hasPicture = body.type === "picture" || body.type === "material";
  return hasPicture || ["library", "table", "settings", "model"].includes(row.kind);
}
