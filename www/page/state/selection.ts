/** What the core says about the selected file or part. */

import { computed, effect, signal } from "@preact/signals";
import type { Address, Look, View } from "#core";
import { messageOf } from "../../shared/errors";
import { ask, call } from "../engine";
import { LatestOnly } from "../engine/latest";
import { keyOf } from "../text";
import { revision } from "./catalog";
import { withoutGone } from "./removal";
import { address, bytes, go, look, pixel, showBytes, viewOn, wireframe, zoom } from "./view";

/** A view with the look and revision that belong to it, so that none is drawn with another's predecessor. */
export interface Shown {
  view: View;
  look: Look;
  revision: number;
}

export const shown = signal<Shown | { view?: undefined; problem: string } | undefined>(undefined);

const usableLook = computed(() => {
  void revision.value;
  return withoutGone(look.value);
});

/** What a view is of. With another answer to this, the last view is no guide to the next. */
function subjectOf(target: Address | undefined, { reading = "", onModel = false }: Look): string {
  return JSON.stringify([keyOf(target), reading, onModel, revision.value]);
}

/** What else of a look changes the core's words. A morph does not, and so sliding one asks nothing. */
const detailsOf = ({ shaping, surface }: Look): string =>
  JSON.stringify({ ...shaping, surface, morphs: undefined });

/** The last question that was put to the core, and the subject of `shown`. */
let asked = "";
let shownSubject = "";
const queue = new LatestOnly();

async function askForView(question: string, subject: string, target: Address): Promise<void> {
  const askedAt = revision.peek();
  const answer = await call((api) => api.view(target, usableLook.peek())).then(
    (view) => ({ view, look: usableLook.peek(), revision: askedAt }),
    (thrown: unknown) => ({ problem: messageOf(thrown) }),
  );
  if (question !== asked) return;
  // The worker would be idle while the page is laid out.
  if (subject !== shownSubject) void ask("decodeAhead", target, usableLook.peek()).catch(() => undefined);
  shownSubject = subject;
  shown.value = answer;
}

function updateShown(): void {
  const target = address.value;
  const subject = subjectOf(target, usableLook.value);
  const question = subject + detailsOf(usableLook.value);
  const isNew = question !== asked;
  const last = shown.peek();
  asked = question;
  if (!target) {
    shownSubject = "";
    shown.value = undefined;
    return;
  }
  if (subject === shownSubject && last?.view) shown.value = { ...last, look: usableLook.value };
  if (isNew) void queue.run(() => askForView(question, subject, target));
}

export function followSelection(): void {
  effect(updateShown);
}

export function toggleBytes(): void {
  const view = shown.value?.view;
  if (bytes.value || !view) bytes.value = undefined;
  else showBytes(view.row.address.path, view.span);
}

/** The links of a material's chain that all show the same pixels. */
const PICTURE_ROLES = ["reference", "material", "texture", "clip", "map", "image", "slice"];

/** Opens a link of the chain on screen, or one of its users. The pinned pixel stays while the picture does. */
export function openLinked(target: Address, role: string): void {
  const type = shown.value?.view?.body.type;
  const staysOnPicture = (type === "picture" || type === "material") && PICTURE_ROLES.includes(role);
  const kept = staysOnPicture ? { pixel: pixel.value, zoom: zoom.value } : {};
  go({ ...viewOn(target), ...kept });
}

/** The switch stays on from one model to the next, but is not for the previews between them, which lack it. */
export const showsWireframe = computed(() => {
  const type = shown.value?.view?.body.type;
  return wireframe.value && type !== "material" && type !== "sheet";
});
