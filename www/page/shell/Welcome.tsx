import type { JSX } from "preact";
import { KeptOnDevice } from "../keep/KeptList";
import { openSample } from "../share/receive";
import { chooseFiles, chooseFolder } from "./elements";
import { isEmbedded } from "./embedding";
import { OfflineNote } from "./OfflineNote";

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h1>Why does this surface look like this?</h1>
      <p>Drop files, a folder or a zip anywhere on this page. Nothing is uploaded.</p>
      <div class="row wrap">
        <button type="button" class="primary" onClick={openSample}>
          Try an example
        </button>
        <button type="button" onClick={chooseFiles}>
          Choose files
        </button>
        <button type="button" onClick={chooseFolder}>
          Choose a folder
        </button>
      </div>
      {!isEmbedded && <KeptOnDevice />}
      <dl class="facts">
        <div>
          <dt>Tesla pods</dt>
          <dd>BGF, BMF, BSL, VTX, PCC, GIM, GAT, MOD</dd>
        </div>
        <div>
          <dt>LightWave</dt>
          <dd>LWO2, LWOB, LWO3, LXOB, LWS</dd>
        </div>
        <div>
          <dt>Images</dt>
          <dd>TGA, SGI, PCX, IFF, PNG, JPEG, BMP, GIF, TIFF</dd>
        </div>
      </dl>
      <p class="quiet small">
        Division's formats are read from a written description. No original file has been tried.
        <OfflineNote />
      </p>
    </div>
  );
}
