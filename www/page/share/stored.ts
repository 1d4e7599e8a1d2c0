/**
 * Links and saved pages as they are stored. `docs/links.md` describes both, and version 1 of each must
 * always open. They come from strangers: a field that is ill-formed is ignored, and the rest is kept.
 */

import * as v from "valibot";
import type { Address, Reading, Shape } from "#core";
import type { Pick } from "../engine/journal";
import type { ViewState } from "../state/view";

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

export interface StoredView extends ViewState {
  picks?: Pick[] | undefined;
  needs?: Need[] | undefined;
  /** Whether `needs` is known to be whole. The first release stopped at 16. */
  allNeeds?: boolean | undefined;
  storedPaths?: StoredPath[] | undefined;
}

/** A field that is left out if it is ill-formed. */
const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

const text = v.string();
const flag = v.boolean();
const number = v.pipe(v.number(), v.gtValue(-1e12), v.ltValue(1e12));
const positive = v.pipe(number, v.gtValue(0));
const index = v.pipe(v.number(), v.integer(), v.minValue(0), v.ltValue(2 ** 31));
const byte = v.pipe(index, v.maxValue(255));
const vector = v.strictTuple([number, number, number]);
const address = v.object({ path: text, part: lenient(text) });
const shape = v.picklist(["sphere", "cube", "plane"] satisfies Shape[]);
// Which words are readings is for the core to say.
const reading = v.custom<Reading>((word) => v.is(text, word));

const shaping = v.object({
  subdivision: lenient(index),
  morphs: lenient(v.array(v.object({ name: text, amount: number }))),
  frame: lenient(v.pipe(v.number(), v.integer(), v.gtValue(-(2 ** 31)), v.ltValue(2 ** 31))),
  flipV: lenient(flag),
  flipFronts: lenient(flag),
});

const look = v.object({
  reading: lenient(reading),
  ramp: lenient(address),
  channel: lenient(text),
  level: lenient(index),
  shape: lenient(shape),
  tiled: lenient(flag),
  hiddenLayers: lenient(v.array(index)),
  muted: lenient(v.array(index)),
  solo: lenient(index),
  backFaces: lenient(flag),
  shaping: lenient(shaping),
  hiddenSurfaces: lenient(v.array(index)),
  marksMissing: lenient(flag),
  pickedOut: lenient(address),
  onModel: lenient(flag),
  model: lenient(address),
});

const view = v.object({
  address: lenient(address),
  sheet: lenient(flag),
  other: lenient(address),
  look: lenient(look),
  orbit: lenient(v.object({ yaw: number, pitch: number, distance: positive, target: vector })),
  zoom: lenient(v.object({ scale: positive, x: number, y: number })),
  pixel: lenient(v.strictTuple([index, index])),
  spot: lenient(v.object({ at: vector, polygon: lenient(index) })),
  wireframe: lenient(flag),
  bytes: lenient(v.object({ file: text, span: v.object({ start: index, end: index }) })),
  picks: lenient(v.array(v.strictTuple([text, text]))),
  needs: lenient(v.array(v.object({ path: text, size: index, hash: text }))),
  allNeeds: lenient(flag),
  storedPaths: lenient(v.array(v.strictTuple([text, v.array(byte)]))),
});

export function readView(json: string): StoredView {
  try {
    return v.parse(v.fallback(view, {}), JSON.parse(json));
  } catch {
    throw new Error("Its view is damaged.");
  }
}

/** The same view of files that have other paths here. */
export function relocate(view: StoredView, localPath: (path: string) => string): StoredView {
  const local = (address: Address | undefined): Address | undefined =>
    address && { ...address, path: localPath(address.path) };
  const { ramp, pickedOut, model } = view.look ?? {};
  return {
    ...view,
    address: local(view.address),
    other: local(view.other),
    look: { ...view.look, ramp: local(ramp), pickedOut: local(pickedOut), model: local(model) },
    bytes: view.bytes && { ...view.bytes, file: localPath(view.bytes.file) },
    picks: view.picks?.map(([choice, path]) => [choice, localPath(path)]),
  };
}
