/** What the page does unasked, once it has started. */

import { isOneFile, sampleBundle } from "../assets";
import { call } from "../engine";
import { openFiles } from "../engine/journal";
import { openings } from "../files/intake";
import { keepOffline } from "./offline";

/** Until then, a first picture has the network to itself. */
const DELAY_MS = 3000;

/** Once the user has files of their own, it would only be in their way. */
async function rehearse(): Promise<void> {
  if (openFiles.size > 0 || openings.peek() > 0) return;
  const sample = await sampleBundle();
  await call((api) => api.rehearse(sample));
}

/** The rehearsal comes second, so that all that it fetches has been stored. */
async function prepare(): Promise<void> {
  if (!isOneFile) await keepOffline();
  await rehearse();
}

/** What fails here is tried again when it is needed, and is told then. */
export function prepareWhenIdle(): void {
  setTimeout(() => prepare().catch(() => undefined), DELAY_MS);
}
