/** What the user is about to mark or choose. Each question has a dialog. */

import { batch, signal } from "@preact/signals";
import type { Address, Finding, Remark, Row, Suggestion, Wanted } from "#core";
import { dialog } from "../state/view";

export interface Marking {
  type: "mark";
  on: Address | Finding;
  name: string;
  remark: Remark | undefined;
}

export interface Substituting {
  type: "substitute";
  wanted: Wanted;
  near: Suggestion[];
  current: Address | undefined;
}

export interface Recolouring {
  type: "palette";
  path: string;
  current: string | undefined;
}

type Question = Marking | Substituting | Recolouring;

export const question = signal<Question | undefined>(undefined);

export function openQuestion(next: Question): void {
  batch(() => {
    question.value = next;
    dialog.value = "question";
  });
}

export function markingOf({ address, name, remark }: Row): Marking {
  return { type: "mark", on: address, name, remark };
}
