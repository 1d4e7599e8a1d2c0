/** The page's other parts: files beside its script on a site, and elements within it in the one-file page. */

import type { WasmSource } from "../shared/protocol";
import { fromBase64 } from "./share/base64";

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

export function workerUrl(): string {
  const script = embedded("worker.js");
  return script ? URL.createObjectURL(new Blob([script], { type: "text/javascript" })) : urlOf("worker.js");
}

export function embeddedBlob(name: string): Blob | undefined {
  const text = embedded(name);
  return text ? fromBase64(text) : undefined;
}

export const wasmSource = (name: string): WasmSource => embeddedBlob(name) ?? urlOf(name);

export const sampleBundle = async (): Promise<Blob> =>
  embeddedBlob("sample.bin") ?? (await download("sample.bin")).blob();

export const oneFileMarkup = async (): Promise<string> =>
  ownMarkup || (await download("texeltrace.html")).text();
