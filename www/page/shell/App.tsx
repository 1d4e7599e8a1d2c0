import type { JSX } from "preact";
import { BytesPanel } from "../bytes/BytesPanel";
import { ExportDialog } from "../export/ExportDialog";
import { KeptDialog } from "../keep/KeptDialog";
import { Sidebar } from "../lists/Sidebar";
import { QuestionDialog } from "../notes/ChoiceDialogs";
import { ShareDialog } from "../share/ShareDialog";
import { fileCount } from "../state/catalog";
import { isGone, removalOf } from "../state/removal";
import { shown } from "../state/selection";
import { address, bytes, dialog, diff, other, sheet } from "../state/view";
import { ContactSheet } from "../views/ContactSheet";
import { Compare } from "../views/compare/Compare";
import { CompareDialog } from "../views/compare/CompareDialog";
import { DiffScreen } from "../views/diff/DiffScreen";
import { Item } from "../views/Item";
import { Overview } from "../views/Overview";
import { Removed } from "../views/Removed";
import { Embed } from "./Embed";
import { isEmbedded } from "./embedding";
import { KeysDialog } from "./KeysDialog";
import { Messages } from "./Messages";
import { Toolbar } from "./Toolbar";
import { Welcome } from "./Welcome";

function Screen(): JSX.Element {
  const view = shown.value?.view;
  const gone = [address.value?.path, other.value?.path].find(isGone);
  if (gone !== undefined && (fileCount.value > 0 || removalOf(gone))) return <Removed path={gone} />;
  if (fileCount.value === 0) return <Welcome />;
  if (diff.value) return <DiffScreen state={diff.value} />;
  if (!address.value) return sheet.value ? <ContactSheet /> : <Overview />;
  if (view && other.value) return <Compare view={view} right={other.value} />;
  return <Item />;
}

function Drawer(): JSX.Element | null {
  return bytes.value && fileCount.value > 0 && !isGone(bytes.value.file) ? (
    <BytesPanel marked={bytes.value} />
  ) : null;
}

function Dialogs(): JSX.Element | null {
  switch (dialog.value) {
    case "share":
      return <ShareDialog />;
    case "export":
      return <ExportDialog />;
    case "question":
      return <QuestionDialog />;
    case "kept":
      return <KeptDialog />;
    case "keys":
      return <KeysDialog />;
    case "compare":
      return shown.value?.view ? <CompareDialog view={shown.value.view} /> : null;
    default:
      return null;
  }
}

export function App(): JSX.Element {
  if (isEmbedded)
    return (
      <Embed>
        <Screen />
      </Embed>
    );
  return (
    <div class="app">
      <Toolbar />
      {fileCount.value > 0 && <Sidebar />}
      <main>
        <Screen />
      </main>
      <Drawer />
      <Messages />
      <Dialogs />
    </div>
  );
}
