/** Which files may go into a link or a saved page. A folder holds private things too, and they must stay. */

import { distinct } from "../../shared/collections";
import { ask, call } from "../engine";
import { openFiles } from "../engine/journal";
import { sheetQueryOf, type ViewState } from "../state/view";

const isReadable = (path: string): boolean => openFiles.has(path) && !openFiles.get(path)?.fault;

/** The core says which files are assets. Notes, dot files and photographs that nothing uses are not. */
export const allAssets = (): Promise<string[]> => ask("assets");

async function filesOfSelection({ address, other, look, bytes }: ViewState): Promise<string[]> {
  // A surface that is shown on its model needs all that the model does.
  const subject = address && look?.onModel ? { path: address.path } : address;
  const addresses = [subject, other, look?.ramp, look?.model].filter((place) => place !== undefined);
  const needs = await Promise.all(addresses.map((place) => ask("needs", place)));
  // A file of any kind goes if the user is looking at that very file, but not because another names it.
  const onScreen = [...addresses.map(({ path }) => path), ...(bytes ? [bytes.file] : [])];
  const used = distinct([...needs.flat(), ...onScreen]);
  const allowed = new Set([...onScreen, ...(await ask("assetsAmong", used))]);
  return used.filter((path) => allowed.has(path) && isReadable(path));
}

async function filesOfContactSheet(view: ViewState): Promise<string[]> {
  const needs = new Set(await call((api) => api.needsOfRows(sheetQueryOf(view))));
  const assets = await allAssets();
  return assets.filter((path) => needs.has(path));
}

/** The files that a view draws on, its own first. */
export function filesOfView(view: ViewState): Promise<string[]> {
  if (view.address) return filesOfSelection(view);
  return view.sheet ? filesOfContactSheet(view) : allAssets();
}
