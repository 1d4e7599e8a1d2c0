/** Opens links, saved pages and the sample. They add to what is open, and never replace it. */

import { embeddedBlob, sampleBundle } from "../assets";
import { fromBase64 } from "../base64";
import { call, limits } from "../engine";
import { attemptOpening, Intake } from "../files/intake";
import { awaitLink } from "../state/view";
import { makeRoom, type Origin, showWithFiles } from "./arrival";
import { showWithCopies, waitingLink } from "./copies";
import { download } from "./download";
import { readFragment } from "./fragment";
import { readView, SAVED_ELEMENT, SAVED_ID, type StoredView } from "./stored";

const LINK_FAILED = "This link could not be opened.";

async function openBundle(deflated: Blob, kind: Origin["kind"]): Promise<void> {
  const { view: json, sources, filesDigest } = await call((api) => api.unpack(deflated));
  const view = readView(json);
  if (!view.needs) await showWithFiles(view, sources, { link: filesDigest, kind });
  else if (!(await showWithCopies(view))) waitingLink.value = { view };
}

async function openHosted(url: URL, view: StoredView): Promise<void> {
  waitingLink.value = undefined;
  const source = await download(url).catch((thrown: unknown) => {
    // The link can still open on a copy that the user drops.
    waitingLink.value = { view };
    throw thrown;
  });
  const room = await makeRoom({ link: url.href, kind: "link" });
  const destination = { ...room, name: source.path };
  const { paths, hasFolders } = await Intake.run((intake) => intake.offerOpened(source), destination);
  const isShown = await showWithCopies(view, hasFolders ? [] : paths, destination.folder);
  if (!isShown)
    throw new Error(`${source.path} does not hold ${view.address?.path ?? "the sender's files"}.`);
}

async function viewIn(deflated: Blob): Promise<StoredView> {
  const bundle = await call((api) => api.unpack(deflated));
  return readView(bundle.view);
}

async function openLink(fields: URLSearchParams): Promise<void> {
  const { bundle, address, url } = readFragment(fields);
  if (url) {
    const view = bundle ? await viewIn(bundle) : { address };
    if (url.origin === location.origin) await openHosted(url, view);
    else waitingLink.value = { view, url };
  } else if (bundle) {
    await openBundle(bundle, "link");
  }
}

export function allowHost(url: URL, view: StoredView): void {
  attemptOpening(LINK_FAILED, () => openHosted(url, view));
}

export function openSample(): void {
  attemptOpening("The sample could not be opened.", async () => openBundle(await sampleBundle(), "sample"));
}

function openSavedPage(bundle: Blob): void {
  attemptOpening("This saved page could not be opened.", () => openBundle(bundle, "saved page"));
}

/** Opens the files and view of a saved page without running its script. Returns whether it was one. */
export async function openIfSavedPage(file: Blob): Promise<boolean> {
  if (file.type !== "text/html") return false;
  const { fileBytes } = await limits();
  if (file.size > fileBytes) return false;
  const [, , data] = SAVED_ELEMENT.exec(await file.text()) ?? [];
  if (data) openSavedPage(fromBase64(data));
  return Boolean(data);
}

/** Opens what the page's address asks for, and returns whether that was a link. */
function followAddress(): boolean {
  const fields = new URLSearchParams(location.hash.slice(1));
  const isLink = fields.has("v") || fields.has("url");
  if (isLink) attemptOpening(LINK_FAILED, () => openLink(fields));
  else if (fields.has("sample")) openSample();
  return isLink;
}

export function followLinks(): void {
  addEventListener("hashchange", () => {
    // Going back to a view is not opening its link again.
    if (history.state !== null) return;
    awaitLink();
    followAddress();
  });
  const saved = embeddedBlob(SAVED_ID);
  if (saved || location.hash) awaitLink();
  const isLink = followAddress();
  if (saved && !isLink) openSavedPage(saved);
}
