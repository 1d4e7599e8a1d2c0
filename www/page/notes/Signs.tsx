/** The user's marks and guesses, wherever something is shown. */

import type { JSX } from "preact";
import type { Mark, Remark } from "#core";
import { plain } from "../text";
import { MARK_LABELS, MARK_SIGNS } from "./marks";

/** Beside words that say the same. */
export function MarkSign({ mark }: { mark: Mark }): JSX.Element {
  return <span class={`sign ${mark}`} aria-hidden="true" data-sign={MARK_SIGNS[mark]} />;
}

/** By itself, in a row or a tile. */
export function RemarkSign({ remark: { mark, note } }: { remark: Remark }): JSX.Element {
  const label = MARK_LABELS[mark];
  const title = note ? `${label}: ${plainLines(note)}` : label;
  return (
    <span class={`sign ${mark}`} role="img" aria-label={label} title={title} data-sign={MARK_SIGNS[mark]} />
  );
}

export function GuessSign(): JSX.Element {
  return <span class="sign guess" role="img" aria-label="substituted" title="substituted" data-sign="≈" />;
}

const plainLines = (note: string): string => note.split(/\r?\n/).map(plain).join("\n");

export function Note({ remark }: { remark: Remark | undefined }): JSX.Element | null {
  return remark?.note ? <span class="users-note">{plainLines(remark.note)}</span> : null;
}
