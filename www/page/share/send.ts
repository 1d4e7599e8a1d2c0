/** Makes links and saved pages. `docs/links.md` describes both, and version 1 of each must always open. */

import { oneFileMarkup } from "../assets";
import { ask, call, picks, sizeOfPath, sources } from "../engine";
import { snapshot } from "../state/view";
import { toBase64 } from "./base64";
import type { Need, StoredView } from "./stored";

export const LINK_VERSION = "1";
/** The id of the element that holds a saved page's bundle. */
export const SAVED = "saved.bin";
/** That element's start tag, and its content. */
export const SAVED_ELEMENT = new RegExp(`(<script [^>]*id="${SAVED}"[^>]*>)([\\w-]*)`);
/** A short link vouches for this many files; the view's own come first. */
export const MOST_NEEDS = 16;

export type LinkForm = { form: "files" } | { form: "hash" } | { form: "url"; url: string };

export const readablePaths = (): string[] =>
  [...sources.values()].filter(({ fault }) => !fault).map(({ path }) => path);

/** The files that the view on screen draws on. The overview draws on all of them. */
export async function neededPaths(): Promise<string[]> {
  const { address, other, look, bytes } = snapshot();
  if (!address) return readablePaths();
  const needs = await Promise.all([address, other, look?.ramp].map((at) => (at ? ask("needs", at) : [])));
  return [...new Set([...needs.flat(), ...(bytes ? [bytes.file] : [])])].filter(
    (path) => !sources.get(path)?.fault,
  );
}

async function pack(paths: string[], carried: string[], needs?: Need[]): Promise<string> {
  const relevant = [...picks].filter(([, path]) => paths.includes(path));
  const view: StoredView = { ...snapshot(), picks: relevant.length > 0 ? relevant : undefined, needs };
  return toBase64(await call((api) => api.pack(JSON.stringify(view), carried)));
}

async function needOf(path: string): Promise<Need> {
  return { path, size: sizeOfPath(path), hash: await call((api) => api.fingerprint(path)) };
}

export async function makeLink(paths: string[], link: LinkForm): Promise<string> {
  const data =
    link.form === "files"
      ? await pack(paths, paths)
      : await pack(paths, [], await Promise.all(paths.slice(0, MOST_NEEDS).map(needOf)));
  // The length comes early, so that a link cut short can be told from a damaged one.
  const fields = new URLSearchParams({
    v: LINK_VERSION,
    n: String(data.length),
    ...(link.form === "url" && { url: link.url }),
  });
  return `${location.href.replace(/[?#].*/s, "")}#${fields}&d=${data}`;
}

export async function makePage(paths: string[]): Promise<Blob> {
  const [markup, data] = await Promise.all([oneFileMarkup(), pack(paths, paths)]);
  const page = markup
    .replace(/^<!doctype html>\s*/i, "")
    .replace(SAVED_ELEMENT, (_, tag: string) => tag + data);
  return new Blob(["<!doctype html>\n", page], { type: "text/html" });
}
