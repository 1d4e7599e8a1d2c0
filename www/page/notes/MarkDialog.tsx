import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "#core";
import { attempt } from "../state/notices";
import { plain } from "../text";
import { closeDialog, Dialog } from "../widgets/Dialog";
import { MARK_LABELS, MARKS } from "./marks";
import type { Marking } from "./questions";
import { MarkSign } from "./Signs";
import { pendingNotes, setMark } from "./workspace";

interface Draft {
  mark: Mark | undefined;
  note: string;
}

/**
 * What was last made of each subject. The core's next answer brings new subjects, so a draft outlives its dialog
 * only while the core has yet to take it, or has refused it.
 */
const unconfirmed = new WeakMap<Marking["on"], Draft>();

/** However the dialog is left, what was typed is kept. */
export function MarkDialog({ on, name, remark }: Marking): JSX.Element {
  const before = unconfirmed.get(on) ?? { mark: remark?.mark, note: remark?.note ?? "" };
  const draft = useRef({ ...before });

  const keep = (): void => {
    pendingNotes.isTyping = false;
    const { mark, note } = draft.current;
    const isUnchanged = mark === before.mark && note === before.note;
    if (isUnchanged && !unconfirmed.has(on)) return;
    unconfirmed.set(on, draft.current);
    attempt("The mark could not be made.", () => setMark(on, mark ?? (note ? "noted" : undefined), note));
  };
  useLayoutEffect(() => keep, []);

  const type = (note: string): void => {
    draft.current.note = note;
    pendingNotes.isTyping = note !== before.note;
  };

  const finish = (mark: Mark | undefined, note: string): void => {
    draft.current = { mark, note };
    closeDialog();
  };

  return (
    <Dialog title={`Mark ${plain(name)}`}>
      <label class="note-field">
        <span class="quiet">Note</span>
        <textarea
          rows={4}
          autofocus
          defaultValue={before.note}
          onInput={(event) => type(event.currentTarget.value.trim())}
        />
      </label>
      <div class="row wrap">
        {MARKS.map((mark) => (
          <button
            type="button"
            key={mark}
            aria-pressed={mark === before.mark}
            onClick={() => finish(mark, draft.current.note)}
          >
            <MarkSign mark={mark} /> {MARK_LABELS[mark]}
          </button>
        ))}
        {before.mark && (
          <button type="button" class="bare" onClick={() => finish(undefined, "")}>
            Remove mark and note
          </button>
        )}
      </div>
    </Dialog>
  );
}
