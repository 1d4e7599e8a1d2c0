/** The overview's account of the workspace. */

import type { JSX } from "preact";
import type { Decision, Mark, Standing } from "#core";
import { ask } from "../engine";
import { fileOf, NO_CHOICES } from "../engine/journal";
import { lackedBy } from "../keep/entries";
import { chooseFiles } from "../shell/elements";
import { revision } from "../state/catalog";
import { attempt, post } from "../state/notices";
import { open } from "../state/view";
import { grouped, plain } from "../text";
import { CloseButton } from "../widgets/controls";
import { useFirst } from "../widgets/first";
import { useAnswer } from "../widgets/hooks";
import { saveWorkspace } from "./file";
import { listMarked, MARK_LABELS, MARKS } from "./marks";
import { MarkSign, Note, RemarkSign } from "./Signs";
import {
  applyPalette,
  forgetUnmatched,
  mergeWorkspace,
  prefer,
  replaceWorkspace,
  substitute,
  workspace,
} from "./workspace";

const FEW = 8;

const IDLENESS: Record<Standing, string> = {
  "in-force": "",
  superseded: "not used: the real file is open",
  overruled: "not used: an earlier choice is",
  unmatched: "matches nothing that is open",
};

/** Undo merges back only what was forgotten, so that whatever was changed meanwhile stays as it is. */
function forget(what: string, edit: () => Promise<void>): void {
  attempt("That could not be forgotten.", async () => {
    const before = workspace.peek();
    await edit();
    const forgotten = fileOf(lackedBy(workspace.peek(), before));
    const run = (): void => attempt("That could not be undone.", () => mergeWorkspace(forgotten));
    post({ text: `Forgot ${what}.`, action: { label: "Undo", run } });
  });
}

/** What takes a choice back. An overruled or unmatched one has no matter of its own to clear. */
function removalOf({ kind, standing, name, missing, address }: Decision): (() => Promise<void>) | undefined {
  if (standing === "overruled" || standing === "unmatched") return undefined;
  if (missing) return () => substitute({ missing, name }, undefined);
  if (kind === "pick") return () => prefer(name, "");
  return kind === "palette" && address ? () => applyPalette(address.path, undefined) : undefined;
}

function Entry({ decision }: { decision: Decision }): JSX.Element {
  const { kind, standing, address, remark } = decision;
  const text = plain(decision.text);
  const remove = removalOf(decision);
  return (
    <li class="decision">
      <span class="tag">{remark ? <RemarkSign remark={remark} /> : kind}</span>
      <span class="grow">
        {address ? (
          <button type="button" class="link" onClick={() => open(address)}>
            {text}
          </button>
        ) : (
          text
        )}
        {IDLENESS[standing] && <span class="warning"> ({IDLENESS[standing]})</span>}
        <Note remark={remark} />
      </span>
      {remove && <CloseButton label={`Forget ${text}`} onClick={() => forget(text, remove)} />}
    </li>
  );
}

function MarkCount({ mark, entries }: { mark: Mark; entries: Decision[] }): JSX.Element | null {
  const marked = entries.filter(({ remark, standing }) => remark?.mark === mark && standing === "in-force");
  if (marked.length === 0) return null;
  return (
    <button type="button" onClick={() => listMarked(mark)}>
      <strong>{grouped(marked.length)}</strong>{" "}
      <span>
        <MarkSign mark={mark} /> {MARK_LABELS[mark]}
      </span>
    </button>
  );
}

/** What does nothing comes first, then choices, and then marks. */
function rankOf({ kind, standing }: Decision): number {
  if (standing !== "in-force") return 0;
  return kind === "mark" ? 2 : 1;
}

function Entries({ entries }: { entries: Decision[] }): JSX.Element {
  const ranked = entries.toSorted((one, other) => rankOf(one) - rankOf(other));
  const { first, more } = useFirst("Notes and choices", ranked, FEW);
  const hasUnmatched = entries.some(({ standing }) => standing === "unmatched");
  const forgetAll = (): void => forget("all notes and choices", () => replaceWorkspace(NO_CHOICES));
  return (
    <>
      <div class="counts">
        {MARKS.map((mark) => (
          <MarkCount key={mark} {...{ mark, entries }} />
        ))}
      </div>
      <ul>
        {first.map((decision, at) => (
          <Entry key={at} decision={decision} />
        ))}
      </ul>
      {more}
      <div class="row wrap">
        {hasUnmatched && (
          <button type="button" class="bare" onClick={() => forget("what matched nothing", forgetUnmatched)}>
            Forget those that match nothing
          </button>
        )}
        <button type="button" class="bare" onClick={forgetAll}>
          Forget all
        </button>
      </div>
    </>
  );
}

export function Decisions(): JSX.Element | null {
  const { value: decisions } = useAnswer(() => ask("decisions"), [revision.value]);
  if (!decisions?.entries.length) return null;
  return (
    <section class="decisions" aria-label="Notes and choices">
      <div class="row">
        <h2 class="grow">Notes and choices</h2>
        <button type="button" onClick={() => attempt("They could not be saved.", saveWorkspace)}>
          Save
        </button>
        <button type="button" onClick={chooseFiles}>
          Merge a file
        </button>
      </div>
      <p>{decisions.summary}</p>
      <Entries entries={decisions.entries} />
    </section>
  );
}
