import { render } from "preact";
import { isOneFile } from "./assets";
import { limits } from "./engine";
import { openDrop } from "./files/open";
import { followLinks } from "./share/receive";
import { App, isEmbedded } from "./shell/App";
import { followKeys } from "./shell/keys";
import { followTheme } from "./shell/theme";
import { followSelection } from "./state/catalog";
import { attempt, notify } from "./state/notices";
import { followHistory } from "./state/view";

/** The smallest module that uses a vector: one function that returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];
/** Fetching the rest of the site waits until the first picture has had the network to itself. */
const OFFLINE_DELAY_MS = 3000;

function followDrops(): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    if (event.dataTransfer) openDrop(event.dataTransfer);
  });
}

async function keepOffline(): Promise<void> {
  if (isEmbedded) return;
  const registration = await navigator.serviceWorker.register("offline.js");
  if (registration.waiting && registration.active)
    notify("A newer Texeltrace is ready. It starts once all its tabs are closed.");
}

function Unsupported(): preact.JSX.Element {
  return (
    <main class="welcome">
      <h1>This browser cannot run Texeltrace</h1>
      <p>
        It needs WebAssembly with SIMD, which Chrome has from version 91, Firefox from 89 and Safari from
        16.4. A lockdown or enhanced security mode may have switched it off.
      </p>
    </main>
  );
}

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
followTheme();
if (globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
  attempt("The inspector could not start.", limits);
  for (const follow of [followHistory, followSelection, followDrops, followKeys, followLinks]) follow();
  render(<App />, root);
  // Where service workers are not allowed, the page simply needs the network.
  if (!isOneFile) setTimeout(() => keepOffline().catch(() => undefined), OFFLINE_DELAY_MS);
} else {
  render(<Unsupported />, root);
}
