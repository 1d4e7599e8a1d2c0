/** Fetches the file that a link names, and explains plainly when that fails. */

import { fileName } from "../../shared/paths";
import type { Source } from "../../shared/protocol";
import { collect } from "../../shared/streams";
import { limits } from "../engine";
import { asTask } from "../state/progress";

/** To a script, a CORS refusal looks like any failure. A request that asks for no access tells them apart. */
async function isRefusedByCors(url: URL, options: RequestInit): Promise<boolean> {
  if (url.origin === location.origin) return false;
  const answer = await fetch(url, { ...options, method: "HEAD", mode: "no-cors" }).catch(() => undefined);
  return answer !== undefined;
}

async function fetchOrExplain(url: URL, signal: AbortSignal): Promise<Response> {
  // A link to this origin loads without asking, so it must not be redirected to another.
  const mode = url.origin === location.origin ? "same-origin" : "cors";
  const options: RequestInit = { mode, signal, referrerPolicy: "no-referrer" };
  const response = await fetch(url, options).catch(() => undefined);
  if (response) return response;
  if (await isRefusedByCors(url, options)) {
    throw new Error(
      `${url.host} does not let other sites read its files (CORS). Download the file and drop it here, or ask the host to send Access-Control-Allow-Origin.`,
    );
  }
  throw new Error(`${url.host} could not be reached. Check the address and your connection.`);
}

function nameIn(url: URL): string {
  const name = fileName(url.pathname) || "download";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

async function fetchFile(url: URL, cancelled: AbortSignal): Promise<Source> {
  const { ok, status, body } = await fetchOrExplain(url, cancelled);
  if (!ok || !body) throw new Error(`${url.host} answered ${status} for ${url.pathname}.`);
  const { fileBytes } = await limits();
  return { path: nameIn(url), blob: await collect(body, fileBytes) };
}

export function download(url: URL): Promise<Source> {
  return asTask(async ({ cancelled, show }) => {
    show(`Fetching from ${url.host}`);
    try {
      return await fetchFile(url, cancelled);
    } catch (thrown) {
      throw cancelled.aborted ? new Error("The download was cancelled.") : thrown;
    }
  });
}
