/** The workspaces that are stored on this device. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { fileCount } from "../state/catalog";
import { dialog } from "../state/view";
import { plain } from "../text";
import { autosave } from "./current";
import { type Kept, kept, refusal } from "./database";
import { forget, forgetAll, saveNotes } from "./forget";
import { reopen } from "./reopen";
import { storageOf, summaryOf } from "./words";

interface RowProps {
  workspace: Kept;
  onForget(): void;
}

function Row({ workspace, onForget }: RowProps): JSX.Element {
  const { id, head } = workspace;
  const name = head ? plain(head.name) : "a workspace that cannot be read";
  const isOpen = autosave.value?.storage.id === id && fileCount.value > 0;
  // Notes that only the tab has would follow it into the other workspace.
  const canReopen = !isOpen && !autosave.value?.noteFault.value;
  const reopenIt = (): void => {
    dialog.value = undefined;
    reopen(id);
  };
  const forgetIt = (): void => {
    forget([workspace], name);
    onForget();
  };
  return (
    <li>
      <div class="about">
        <strong>{head ? name : "A workspace that cannot be read"}</strong>
        {isOpen && <span class="quiet"> (open)</span>}
        <p>
          {head ? summaryOf(head) : "A newer Texeltrace wrote it, or it is damaged. It is left as it is."}
        </p>
        {head && <p class="quiet small">{plain(storageOf(head))}</p>}
      </div>
      <div class="row">
        {head && canReopen && (
          <button type="button" class="primary" aria-label={`Reopen ${name}`} onClick={reopenIt}>
            Reopen
          </button>
        )}
        {head?.notes !== 0 && (
          <button type="button" aria-label={`Save notes of ${name}`} onClick={() => saveNotes(id)}>
            Save notes
          </button>
        )}
        <button type="button" aria-label={`Forget ${name}`} onClick={forgetIt}>
          Forget
        </button>
      </div>
    </li>
  );
}

export function KeptList(): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  // The button that has the focus is about to go.
  const onForget = (): void => list.current?.focus();
  const forgetEverything = (): void => {
    forgetAll();
    onForget();
  };
  return (
    <>
      <ul ref={list} class="kept" tabIndex={-1}>
        {kept.value.map((workspace) => (
          <Row key={workspace.id} {...{ workspace, onForget }} />
        ))}
      </ul>
      {kept.value.length > 1 && (
        <button type="button" class="bare forget-all" onClick={forgetEverything}>
          Forget everything
        </button>
      )}
    </>
  );
}

/** The welcome screen's part. */
export function KeptOnDevice(): JSX.Element | null {
  if (refusal.value) return <p class="warning">{refusal.value}</p>;
  if (kept.value.length === 0) return null;
  return (
    <section class="kept-on-device" aria-labelledby="kept-title">
      <h2 id="kept-title">Kept on this device</h2>
      <KeptList />
    </section>
  );
}
