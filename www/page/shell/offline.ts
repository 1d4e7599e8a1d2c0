import { signal } from "@preact/signals";
import { notify } from "../state/notices";

/** Fetching the rest of the site waits until the first picture has had the network to itself. */
const DELAY_MS = 3000;

/** Whether the whole site is stored. */
export const worksOffline = signal(false);

async function register(): Promise<void> {
  const { waiting, active } = await navigator.serviceWorker.register("offline.js");
  if (waiting && active) notify("A newer Texeltrace is ready. It starts once all its tabs are closed.");
  // A service worker becomes active only once it has stored everything.
  await navigator.serviceWorker.ready;
  worksOffline.value = true;
}

/** Has the service worker store the site. Where that is not allowed, the page simply needs the network. */
export function keepOffline(): void {
  setTimeout(() => register().catch(() => undefined), DELAY_MS);
}
