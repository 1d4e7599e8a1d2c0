import { render } from "preact";
import { limits } from "./engine";
import { followChangedFiles } from "./files/changed";
import { areNotesKept } from "./keep/current";
import { followKept } from "./keep/follow";
import { followForgetting } from "./keep/forget";
import { followSubstitutes } from "./notes/arrivals";
import { guardUnsavedMarks } from "./notes/file";
import { followLinks } from "./share/receive";
import { App } from "./shell/App";
import { followDrops } from "./shell/drops";
import { isEmbedded } from "./shell/embedding";
import { prepareWhenIdle } from "./shell/idle";
import { followKeys } from "./shell/keys";
import { followTheme } from "./shell/theme";
import { isSupported, Unsupported } from "./shell/Unsupported";
import { followFocus, revision } from "./state/catalog";
import { attempt, dismissStale } from "./state/notices";
import { followSelection } from "./state/selection";
import { followHistory } from "./state/view";
import { painter } from "./viewer/painter";

/** The painter gets its graphics context while the user looks for files, but not in the core's way. */
async function startWorkers(): Promise<void> {
  await limits();
  painter();
}

function start(root: HTMLElement): void {
  attempt("The inspector could not start.", startWorkers);
  followHistory();
  followSelection();
  followFocus();
  followChangedFiles();
  followSubstitutes();
  guardUnsavedMarks(areNotesKept);
  if (!isEmbedded) followKept();
  followForgetting();
  revision.subscribe(dismissStale);
  followDrops();
  // An embed has no dialogs, no list and no way back from another screen.
  if (!isEmbedded) followKeys();
  followLinks();
  render(<App />, root);
  if (!isEmbedded) prepareWhenIdle();
}

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
followTheme();
if (isSupported()) start(root);
else render(<Unsupported />, root);
