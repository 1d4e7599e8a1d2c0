import type { JSX } from "preact";
import { BytesPanel } from "../bytes/BytesPanel";
import { Sidebar } from "../lists/Sidebar";
import { ExportDialog } from "../share/ExportDialog";
import { openSample } from "../share/receive";
import { ShareDialog } from "../share/ShareDialog";
import { fileCount, shown } from "../state/catalog";
import { address, bytes, dialog, other, sheet } from "../state/view";
import { Compare, CompareDialog } from "../views/Compare";
import { ContactSheet } from "../views/ContactSheet";
import { Item } from "../views/Item";
import { Overview } from "../views/Overview";
import { choose, KeysDialog } from "./keys";
import { Messages } from "./Messages";
import { Toolbar } from "./Toolbar";

export const isEmbedded =
  new URLSearchParams(location.search).has("embed") ||
  new URLSearchParams(location.hash.slice(1)).has("embed");

function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h1>Why does this surface look like this?</h1>
      <p>Drop files, a folder or a zip anywhere on this page. Nothing is uploaded.</p>
      <div class="row wrap">
        <button type="button" class="primary" onClick={openSample}>
          Try an example
        </button>
        <button type="button" onClick={() => choose("files")}>
          Choose files
        </button>
        <button type="button" onClick={() => choose("folder")}>
          Choose a folder
        </button>
      </div>
      <dl class="facts">
        <div>
          <dt>Tesla pods</dt>
          <dd>BGF, BMF, BSL, VTX, PCC, GIM, GAT, MOD</dd>
        </div>
        <div>
          <dt>LightWave</dt>
          <dd>LWO2 and LWOB; the geometry of LWO3 and LXOB</dd>
        </div>
        <div>
          <dt>Images</dt>
          <dd>TGA, SGI, PCX, PNG, JPEG, BMP</dd>
        </div>
      </dl>
      <p class="quiet small">
        Division's formats are read from a written description. No original file has been tried.
      </p>
    </div>
  );
}

function Screen(): JSX.Element {
  if (fileCount.value === 0) return <Welcome />;
  if (!address.value) return sheet.value ? <ContactSheet /> : <Overview />;
  return other.value && shown.value?.view ? (
    <Compare view={shown.value.view} right={other.value} />
  ) : (
    <Item />
  );
}

function Drawer(): JSX.Element | null {
  return bytes.value && fileCount.value > 0 ? <BytesPanel marked={bytes.value} /> : null;
}

function Dialogs(): JSX.Element | null {
  switch (dialog.value) {
    case "share":
      return <ShareDialog />;
    case "export":
      return <ExportDialog />;
    case "keys":
      return <KeysDialog />;
    case "compare":
      return shown.value?.view ? <CompareDialog view={shown.value.view} /> : null;
    default:
      return null;
  }
}

export function App(): JSX.Element {
  const wholePage = location.href.replace(/[?&]embed\b[^#&]*/g, "");
  return (
    <div class={isEmbedded ? "app embedded" : "app"}>
      {!isEmbedded && <Toolbar />}
      {!isEmbedded && fileCount.value > 0 && <Sidebar />}
      <main>
        <Screen />
        {isEmbedded ? (
          <a class="escape" href={wholePage} target="_blank" rel="noreferrer">
            Open in Texeltrace
          </a>
        ) : (
          <Drawer />
        )}
      </main>
      <Messages />
      <Dialogs />
    </div>
  );
}
