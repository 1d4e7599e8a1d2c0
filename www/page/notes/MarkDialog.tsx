import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "#core";
import { attempt } from "../state/notices";
import { plain } from "../text";
import { Dialog } from "../widgets/Dialog";
import { MARK_LABELS, MARKS } from "./marks";
import { closeQuestion, type Marking } from "./questions";
import { MarkSign } from "./Signs";
import { setMark } from "./workspace";

/** However the dialog is left, what was typed is kept. */
export function MarkDialog({ on, name, remark }: Marking): JSX.Element {
  const noteBefore = remark?.note ?? "";
  const draft = useRef({ mark: remark?.mark, note: noteBefore });

  const keep = (): void => {
    const { mark, note } = draft.current;
    if (mark === remark?.mark && note === noteBefore) return;
    attempt("The mark could not be made.", () => setMark(on, mark ?? (note ? "noted" : undefined), note));
  };
  useLayoutEffect(() => keep, []);

  const finish = (mark: Mark | undefined, note: string): void => {
    draft.current = { mark, note };
    closeQuestion();
  };

  return (
    <Dialog title={`Mark ${plain(name)}`}>
      <label class="note-field">
        <span class="quiet">Note</span>
        <textarea
          rows={4}
          autofocus
          defaultValue={noteBefore}
          onInput={(event) => (draft.current.note = event.currentTarget.value.trim())}
        />
      </label>
      <div class="row wrap">
        {MARKS.map((mark) => (
          <button
            type="button"
            key={mark}
            aria-pressed={mark === remark?.mark}
            onClick={() => finish(mark, draft.current.note)}
          >
            <MarkSign mark={mark} /> {MARK_LABELS[mark]}
          </button>
        ))}
        {remark && (
          <button type="button" class="bare" onClick={() => finish(undefined, "")}>
            Remove mark and note
          </button>
        )}
      </div>
    </Dialog>
  );
}
