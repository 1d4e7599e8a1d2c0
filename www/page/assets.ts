/** The page's other parts: files beside its script on a site, and elements within it in the one-file page. */

import type { WasmSource } from "../shared/protocol";
import { inflate } from "../shared/streams";
import { fromBase64 } from "./base64";

const embedded = (name: string): string | undefined =>
  document.getElementById(name)?.textContent ?? undefined;

export const isOneFile = embedded("worker.js") !== undefined;

/** Taken before anything is drawn, so that a one-file page can save a clean copy of itself. */
const ownMarkup = isOneFile ? document.documentElement.outerHTML : "";

const urlOf = (name: string): string => new URL(name, import.meta.url).href;

async function download(name: string): Promise<Response> {
  const response = await fetch(urlOf(name)).catch(() => undefined);
  if (!response?.ok) throw new Error(`${name} could not be loaded from this site.`);
  return response;
}

export function workerUrl(name: "worker.js" | "painter.js"): string {
  const script = embedded(name);
  if (!script) return urlOf(name);
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export function embeddedBlob(name: string): Blob | undefined {
  const text = embedded(name);
  return text ? fromBase64(text) : undefined;
}

/** The page fetches the core for its worker, since only the page can use what its HTML has preloaded. */
export async function coreBytes(): Promise<ArrayBuffer> {
  const deflated = embeddedBlob("core.wasm");
  const core = deflated ? await inflate(deflated) : await download("core.wasm");
  return core.arrayBuffer();
}

export const codecsSource = (): WasmSource => embeddedBlob("codecs.wasm") ?? urlOf("codecs.wasm");

export async function sampleBundle(): Promise<Blob> {
  const bundle = embeddedBlob("sample.bin");
  if (bundle) return bundle;
  const response = await download("sample.bin");
  return response.blob();
}

/** The inspector that a saved page is made from. It is not kept for use offline, as it would double the site. */
export async function oneFileMarkup(): Promise<string> {
  if (isOneFile) return ownMarkup;
  const response = await download("texeltrace.html").catch(() => {
    throw new Error(
      "A page holds a copy of the inspector, which has to be fetched from this site. Go online, or if the site has been updated, close its tabs and open it again. Links still work.",
    );
  });
  return response.text();
}
