import { signal } from "@preact/signals";
import { notify } from "../state/notices";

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
export const keepOffline = (): Promise<void> => register().catch(() => undefined);
