/**
 * Links and saved pages as they are stored. `docs/links.md` describes both, and version 1 of each must
 * always open.
 */

import * as v from "valibot";
import type { Address, Lack, Wanted } from "#core";
import type { Pick } from "../engine/journal";
import { address, flag, index, lenient, text, viewSchema } from "../state/schema";
import type { ListState, ViewState } from "../state/view";

export const LINK_VERSION = "1";
/** The id of the element that holds a saved page's bundle. */
export const SAVED_ID = "saved.bin";
/** That element's start tag, and its content. */
export const SAVED_ELEMENT = new RegExp(`(<script [^>]*id="${SAVED_ID}"[^>]*>)([\\w-]*)`);

/** A file that a link names without carrying it. */
export interface Need {
  path: string;
  size: number;
  hash: string;
}

/** A carried file's path and the bytes that its zip had for it, by which a name in any code page finds it. */
export type StoredPath = [path: string, bytes: number[]];

export interface Substitution extends Wanted {
  address: Address;
}

export interface Choices {
  picks?: Pick[] | undefined;
  substitutes?: Substitution[] | undefined;
  palettes?: [image: string, lender: string][] | undefined;
}

export interface StoredView extends ViewState, Choices {
  needs?: Need[] | undefined;
  /** Whether `needs` is known to be whole. The first release stopped at 16. */
  allNeeds?: boolean | undefined;
  storedPaths?: StoredPath[] | undefined;
}

const byte = v.pipe(index, v.maxValue(255));

const lack = v.picklist(["map", "object"] satisfies Lack[]);

const storedView = v.object({
  ...viewSchema.entries,
  picks: lenient(v.array(v.strictTuple([text, text]))),
  substitutes: lenient(v.array(v.object({ missing: lack, name: text, address }))),
  palettes: lenient(v.array(v.strictTuple([text, text]))),
  needs: lenient(v.array(v.object({ path: text, size: index, hash: text }))),
  allNeeds: lenient(flag),
  storedPaths: lenient(v.array(v.strictTuple([text, v.array(byte)]))),
});

export function readView(json: string): StoredView {
  try {
    return v.parse(v.fallback(storedView, {}), JSON.parse(json));
  } catch {
    throw new Error("Its view is damaged.");
  }
}

function relocateList(list: ListState, localPath: (path: string) => string): ListState {
  const { filter, opened, closed } = list;
  const used = filter?.query.usedBy;
  const usedBy = used && { ...used, path: localPath(used.path) };
  return {
    ...list,
    filter: filter && { ...filter, query: { ...filter.query, usedBy } },
    opened: opened?.map(localPath),
    closed: closed?.map(localPath),
  };
}

/** The same view of files that have other paths here. */
export function relocate(view: StoredView, localPath: (path: string) => string): StoredView {
  const moved = (place: Address): Address => ({ ...place, path: localPath(place.path) });
  const local = (place: Address | undefined): Address | undefined => place && moved(place);
  const { ramp, pickedOut, model } = view.look ?? {};
  return {
    ...view,
    address: local(view.address),
    other: local(view.other),
    look: { ...view.look, ramp: local(ramp), pickedOut: local(pickedOut), model: local(model) },
    bytes: view.bytes && { ...view.bytes, file: localPath(view.bytes.file) },
    list: relocateList(view.list ?? {}, localPath),
    picks: view.picks?.map(([choice, path]) => [choice, localPath(path)]),
    substitutes: view.substitutes?.map((one) => ({ ...one, address: moved(one.address) })),
    palettes: view.palettes?.map(([image, lender]) => [localPath(image), localPath(lender)]),
  };
}
