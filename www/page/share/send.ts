/** Makes links and saved pages of the view on screen. */

import { distinct } from "../../shared/collections";
import { storedPathOf } from "../../shared/protocol";
import { oneFileMarkup } from "../assets";
import { toBase64 } from "../base64";
import { call } from "../engine";
import { openFiles, sizeOfPath } from "../engine/journal";
import { withoutGone } from "../state/removal";
import { hover, type ListState, snapshot } from "../state/view";
import { choicesToSend, pathsOfChoices } from "./choices";
import { LINK_VERSION, type Need, SAVED_ELEMENT, type StoredPath, type StoredView } from "./stored";

/** Whether a link carries its files, names them by hash, or also says where they are hosted. */
export type LinkForm = "files" | "hash" | "url";

/** The list, naming no file but these and no folder but theirs. */
function listOf({ filter, opened, closed, ...list }: ListState, paths: string[]): ListState {
  const holdsAny = (folder: string): boolean => paths.some((path) => path.startsWith(`${folder}/`));
  // What is marked stays with the sender, and a search among marks may quote a note.
  if (filter?.query.mark) return listOf({ opened, closed }, paths);
  const used = filter?.query.usedBy?.path;
  return {
    ...list,
    filter: used === undefined || paths.includes(used) ? filter : undefined,
    opened: opened?.filter(holdsAny),
    closed: closed?.filter(holdsAny),
    focus: undefined,
  };
}

/** The view on screen, naming no file but these. */
async function viewOf(paths: string[]): Promise<StoredView> {
  const view = snapshot();
  return {
    ...view,
    // It may name a file of the other archive, which stays here.
    diff: undefined,
    look: view.look && withoutGone(view.look),
    pixel: view.pixel ?? hover.value,
    bytes: view.bytes && paths.includes(view.bytes.file) ? view.bytes : undefined,
    list: listOf(view.list ?? {}, paths),
    ...(await choicesToSend(paths)),
  };
}

function storedPathsOf(paths: string[]): StoredPath[] | undefined {
  const stored: StoredPath[] = [];
  for (const path of paths) {
    const source = openFiles.get(path);
    const bytes = source && storedPathOf(source);
    if (bytes) stored.push([path, bytes]);
  }
  return stored.length > 0 ? stored : undefined;
}

async function encode(view: StoredView, carried: string[]): Promise<string> {
  const json = JSON.stringify({ ...view, storedPaths: storedPathsOf(carried) });
  const bundle = await call((api) => api.pack(json, carried));
  return toBase64(bundle);
}

async function needsOf(paths: string[]): Promise<Need[]> {
  const hashes = await call((api) => api.fingerprints(paths));
  return paths.map((path, at) => {
    const hash = hashes[at];
    if (!hash) throw new Error(`${path} could not be read.`);
    return { path, size: sizeOfPath(path), hash };
  });
}

async function linkData(paths: string[], form: LinkForm): Promise<string> {
  const view = await viewOf(paths);
  if (form === "files") return encode(view, paths);
  // A hosted archive is named by its address. A hash for each of its files would make the link too long to send.
  const isHostedArchive = form === "url" && !view.address;
  const named = isHostedArchive ? distinct(pathsOfChoices(view)) : paths;
  return encode({ ...view, needs: await needsOf(named), allNeeds: !isHostedArchive }, []);
}

export async function makeLink(paths: string[], form: LinkForm, url: string): Promise<string> {
  const data = await linkData(paths, form);
  // The length comes early, so that a link cut short can be told from a damaged one.
  const fields = new URLSearchParams({ v: LINK_VERSION, n: String(data.length) });
  if (form === "url") fields.set("url", url);
  const pageUrl = location.href.replace(/[?#].*/s, "");
  return `${pageUrl}#${fields}&d=${data}`;
}

export function embedCode(link: string): string {
  const source = link.replace("#", "?embed#").replaceAll("&", "&amp;");
  return `<iframe src="${source}" width="800" height="560" title="Texeltrace"></iframe>`;
}

export async function makePage(paths: string[]): Promise<Blob> {
  const markup = await oneFileMarkup();
  const data = await encode(await viewOf(paths), paths);
  const withoutDoctype = markup.replace(/^<!doctype html>\s*/i, "");
  const page = withoutDoctype.replace(SAVED_ELEMENT, (_, startTag: string) => startTag + data);
  return new Blob(["<!doctype html>\n", page], { type: "text/html" });
}
