/** Fetches the file that a link names, and explains plainly when that fails. */

import type { Source } from "../../shared/protocol";
import { collect } from "../../shared/streams";
import { limits } from "../engine";
import { progress } from "../state/notices";
import { fileName } from "../text";

async function diagnose(url: URL, options: RequestInit): Promise<Error> {
  // To a script, a CORS refusal looks like any failure. A request that asks for no access tells them apart.
  const answers =
    url.origin !== location.origin &&
    (await fetch(url, { ...options, method: "HEAD", mode: "no-cors" }).catch(() => undefined));
  return new Error(
    answers
      ? `${url.host} does not let other sites read its files (CORS). Download the file and drop it here, or ask the host to send Access-Control-Allow-Origin.`
      : `${url.host} could not be reached. Check the address and your connection.`,
  );
}

export async function download(url: URL): Promise<Source> {
  const control = new AbortController();
  // A link to this origin loads without asking, so it must not be redirected to another.
  const mode = url.origin === location.origin ? "same-origin" : "cors";
  const options: RequestInit = { mode, signal: control.signal, referrerPolicy: "no-referrer" };
  progress.value = { label: `Fetching from ${url.host}`, done: 0, total: 0, cancel: () => control.abort() };
  try {
    const response = await fetch(url, options).catch(async () =>
      Promise.reject(await diagnose(url, options)),
    );
    if (!response.ok || !response.body)
      throw new Error(`${url.host} answered ${response.status} for ${url.pathname}.`);
    const blob = await collect(response.body, (await limits()).fileBytes);
    const name = new URLSearchParams(
      `name=${fileName(url.pathname).replace(/[+&]/g, encodeURIComponent)}`,
    ).get("name");
    return { path: name || "download", blob };
  } catch (thrown) {
    throw control.signal.aborted ? new Error("The download was cancelled.") : thrown;
  } finally {
    progress.value = undefined;
  }
}
