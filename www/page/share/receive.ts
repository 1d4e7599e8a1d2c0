/** Opens links, saved pages and the sample. They add to what is open, and never replace it. */

import { signal } from "@preact/signals";
import { embeddedBlob, sampleBundle } from "../assets";
import { ask, call, limits, sizeOfPath, sources } from "../engine";
import { Intake, opening } from "../files/intake";
import { prefer } from "../state/catalog";
import { notify } from "../state/notices";
import { go } from "../state/view";
import { fileName, grouped } from "../text";
import { fromBase64 } from "./base64";
import { download } from "./download";
import { LINK_VERSION, MOST_NEEDS, SAVED, SAVED_ELEMENT } from "./send";
import { type Need, readView, relocate, type StoredView } from "./stored";

const LINK_FAILED = "This link could not be opened.";

/** A link that needs something of the user: their own copy of the files, or leave to contact another host. */
export const waitingLink = signal<{ view: StoredView; url?: URL } | undefined>(undefined);

async function show(view: StoredView): Promise<void> {
  for (const [choice, path] of view.picks ?? []) await prefer(choice, path);
  go(view);
}

/** Adds a bundle's files, and returns its view of them. */
async function unpack(deflated: Blob): Promise<StoredView> {
  const bundle = await call((api) => api.unpack(deflated));
  const view = readView(bundle.view);
  const moved = new Map<string, string>();
  // A file whose path is taken may be given another, and the view must follow it there.
  const clashing = bundle.sources.filter(({ path }) => sources.has(path));
  const free = bundle.sources.filter(({ path }) => !sources.has(path));
  for (const source of clashing) {
    const { paths } = await Intake.of([source]);
    moved.set(source.path, paths[0] ?? source.path);
  }
  await Intake.of(free);
  return relocate(view, (path) => moved.get(path) ?? path);
}

/** The open file that is, or failing that stands for, one that a link names. */
async function findCopy(need: Need): Promise<{ path: string; isSame: boolean } | undefined> {
  const [all, wanted] = [[...sources.keys()], need.path.toLowerCase()];
  const namesakes = all.filter((path) => fileName(path).toLowerCase() === fileName(wanted));
  const sharesPath = (path: string): boolean => `/${path.toLowerCase()}`.endsWith(`/${wanted}`);
  const likeliest = [...namesakes.filter(sharesPath), ...namesakes];
  const candidates = [...new Set([...likeliest, ...all])].filter((path) => sizeOfPath(path) === need.size);
  for (const path of candidates.slice(0, 64)) {
    if ((await call((api) => api.fingerprint(path)).catch(() => "")) === need.hash)
      return { path, isSame: true };
  }
  return likeliest[0] === undefined ? undefined : { path: likeliest[0], isSame: false };
}

/** Shows a view of files that the link did not carry, if its own file is open. */
async function showWithCopies(view: StoredView, arrived?: string[]): Promise<boolean> {
  const needs = view.needs?.slice(0, MOST_NEEDS) ?? [];
  const copies = new Map(
    await Promise.all(needs.map(async (need) => [need.path, await findCopy(need)] as const)),
  );
  const local = relocate(view, (path) => copies.get(path)?.path ?? path);
  if (local.address ? !sources.has(local.address.path) : sources.size === 0) return false;
  const names = (test: (path: string) => boolean): string =>
    needs
      .map(({ path }) => path)
      .filter(test)
      .map(fileName)
      .join(", ");
  const [differing, absent] = [
    names((path) => copies.get(path)?.isSame === false),
    names((path) => !copies.get(path)),
  ];
  if (differing) notify(`Your copy differs from the sender's, so the picture may too: ${differing}.`, true);
  if (absent) notify(`The sender also had ${absent}. Drop that too to see what they saw.`, true);
  const main = view.needs || local.address || !arrived ? undefined : await ask("mainFile", arrived);
  await show(main === undefined ? local : { ...local, address: { path: main, part: "" } });
  waitingLink.value = undefined;
  return true;
}

/** Called when files have arrived. Returns whether they were what a link was waiting for. */
export const resumeWaitingLink = async (arrived: string[]): Promise<boolean> =>
  waitingLink.value !== undefined && showWithCopies(waitingLink.value.view, arrived);

async function openHosted(url: URL, view: StoredView): Promise<void> {
  // If the fetch fails, the link still opens on a copy that the user drops.
  waitingLink.value = undefined;
  const source = await download(url).catch((thrown: unknown) => {
    waitingLink.value = { view };
    throw thrown;
  });
  const { paths, hasFolders } = await Intake.run((intake) => intake.offerOpened(source));
  if (!(await showWithCopies(view, hasFolders ? undefined : paths)))
    throw new Error(`${source.path} does not hold ${view.address?.path}.`);
}

export const allowHost = (url: URL, view: StoredView): void =>
  opening(LINK_FAILED, () => openHosted(url, view));

function payloadOf(fields: URLSearchParams): Blob | undefined {
  const [data, length] = [fields.get("d") ?? "", Number(fields.get("n"))];
  if (data.length < length || (!data && !fields.has("url"))) {
    const counts =
      data && length ? `: ${grouped(data.length)} of its ${grouped(length)} characters of data arrived` : "";
    throw new Error(
      `It was cut short${counts}. Chat programs do that to long links; ask for a short link or a saved page.`,
    );
  }
  try {
    // Punctuation that followed the link in a message is not part of it.
    return data ? fromBase64(data.slice(0, length || undefined)) : undefined;
  } catch {
    throw new Error("Its content is damaged.");
  }
}

async function openLink(fields: URLSearchParams): Promise<void> {
  const version = fields.get("v") || LINK_VERSION;
  if (version !== LINK_VERSION)
    throw new Error(`It has format version ${version.slice(0, 8)}, which needs a newer Texeltrace.`);
  const [payload, hosted, path] = [payloadOf(fields), fields.get("url"), fields.get("open")];
  const view = payload
    ? await unpack(payload)
    : path
      ? { address: { path, part: fields.get("part") ?? "" } }
      : {};
  if (hosted !== null) {
    const url = URL.canParse(hosted, location.href) ? new URL(hosted, location.href) : undefined;
    if (!url || !/^https?:$/.test(url.protocol))
      throw new Error("It names something that is not a web address.");
    if (url.origin === location.origin) await openHosted(url, view);
    else waitingLink.value = { view, url };
  } else if (!view.needs) {
    await show(view);
  } else if (!(await showWithCopies(view))) {
    waitingLink.value = { view };
  }
}

export const openSample = (): void =>
  opening("The sample could not be opened.", async () => show(await unpack(await sampleBundle())));

const openSaved = (bundle: Blob): void =>
  opening("This saved page could not be opened.", async () => show(await unpack(bundle)));

/** Opens the files and view of a saved page without running its script. Returns whether it was one. */
export async function openIfSaved(file: Blob): Promise<boolean> {
  if (file.type !== "text/html" || file.size > (await limits()).fileBytes) return false;
  const data = SAVED_ELEMENT.exec(await file.text())?.[2];
  if (data) openSaved(fromBase64(data));
  return Boolean(data);
}

export function followLinks(): void {
  const follow = (): boolean => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const isLink = fields.has("v") || fields.has("url");
    if (isLink) opening(LINK_FAILED, () => openLink(fields));
    else if (fields.has("sample")) openSample();
    return isLink;
  };
  // Going back to a view is not opening its link again.
  addEventListener("hashchange", () => history.state === null && follow());
  const saved = embeddedBlob(SAVED);
  if (!follow() && saved) openSaved(saved);
}
