/** Whether the open workspace is stored, in a word beside the list and in full in a dialog. */

import type { JSX } from "preact";
import { refresh } from "../files/refresh";
import type { Action } from "../state/notices";
import { dialog } from "../state/view";
import { Dialog } from "../widgets/Dialog";
import { useAnswer } from "../widgets/hooks";
import { autosave, MOST_WITHOUT_NOTES, startKeeping } from "./current";
import { refusal } from "./database";
import { KeptList } from "./KeptList";
import { uncopiedFiles } from "./packs";

interface Status {
  label: string;
  sentence: string;
  isProblem?: boolean;
  action?: Action;
}

function statusNow(): Status {
  const current = autosave.value;
  if (refusal.value) return { label: "Not kept", sentence: refusal.value, isProblem: true };
  if (!current) {
    return {
      label: "Not kept",
      sentence: "A link's files, and the sample's, are kept once you mark or choose something in them.",
    };
  }
  if (current.isForgotten.value) {
    return {
      label: "Not kept",
      sentence: "This workspace is no longer stored. Its notes are lost when you close it.",
      action: { label: "Keep it again", run: startKeeping },
    };
  }
  if (current.noteFault.value) {
    return { label: "Notes not kept", sentence: current.noteFault.value, isProblem: true };
  }
  if (current.fileJobs.value > 0 || !current.head) {
    return { label: "Keeping…", sentence: "The files are being stored. You can work meanwhile." };
  }
  if (current.fileFault.value || uncopiedFiles(current.head.packs) > 0) {
    const sentence =
      current.fileFault.value ?? "Some files have no copy, and will have to be dropped again after a reload.";
    return {
      label: "Partly kept",
      sentence,
      isProblem: true,
      action: { label: "Try again", run: () => current.keepFiles(true) },
    };
  }
  return {
    label: "Kept on this device",
    sentence: "After a reload or a restart, Reopen brings back the files, the view and your notes.",
  };
}

export function KeptBar(): JSX.Element {
  const { label, isProblem } = statusNow();
  return (
    <div class="row kept-bar">
      <button type="button" class="bare" aria-haspopup="dialog" onClick={() => (dialog.value = "kept")}>
        <span class={isProblem ? "warning" : undefined}>{label}</span>
      </button>
      <button type="button" class="bare" title="Read again what has changed on disk" onClick={refresh}>
        Refresh
      </button>
    </div>
  );
}

export function KeptDialog(): JSX.Element {
  const { sentence, isProblem, action } = statusNow();
  const { value: isPersistent } = useAnswer(async () => navigator.storage?.persisted(), []);
  return (
    <Dialog title="Kept on this device">
      <div class="row">
        <p class={isProblem ? "grow warning" : "grow"} role="status">
          {sentence}
        </p>
        {action && (
          <button type="button" onClick={action.run}>
            {action.label}
          </button>
        )}
      </div>
      <KeptList />
      <p class="quiet small">
        All of it stays in this browser, and nothing is uploaded. Of the workspaces without notes, the last{" "}
        {MOST_WITHOUT_NOTES} are kept.{" "}
        {!isPersistent &&
          "The browser may clear it when the disk runs short, and a private window does on closing, so save notes that matter to a file."}
      </p>
    </Dialog>
  );
}
