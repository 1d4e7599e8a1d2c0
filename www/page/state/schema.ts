/** Checks a view that comes from outside the page. A field that is ill-formed is ignored, and the rest is kept. */

import * as v from "valibot";
import type { Code, Kind, Mark, Reading, Shape, Status } from "#core";
import { REGION_NAMES } from "./scrolls";
import type { DiffState, ListState, ViewState } from "./types";

/** A field that is added to the state does not compile until it is checked here. */
type EveryField<State> = Record<keyof State, v.GenericSchema>;

/** A field that is left out if it is ill-formed. */
export const lenient = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined);

export const text = v.string();
export const flag = v.boolean();
const number = v.pipe(v.number(), v.gtValue(-1e12), v.ltValue(1e12));
const positive = v.pipe(number, v.gtValue(0));
export const index = v.pipe(v.number(), v.integer(), v.minValue(0), v.ltValue(2 ** 31));
const vector = v.strictTuple([number, number, number]);
export const address = v.object({ path: text, part: lenient(text) });
const shape = v.picklist(["sphere", "cube", "plane"] satisfies Shape[]);
const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
/** Which words are readings, kinds and the like is for the core to say. */
const keyword = <Word>() => v.custom<Word>((word) => v.is(text, word));

const shaping = v.object({
  subdivision: lenient(index),
  morphs: lenient(v.array(v.object({ name: text, amount: number }))),
  frame: lenient(v.pipe(v.number(), v.integer(), v.gtValue(-(2 ** 31)), v.ltValue(2 ** 31))),
  flipV: lenient(flag),
  flipFronts: lenient(flag),
});

const look = v.object({
  reading: lenient(keyword<Reading>()),
  ramp: lenient(address),
  channel: lenient(text),
  level: lenient(index),
  shape: lenient(shape),
  tiled: lenient(flag),
  camera: lenient(index),
  surface: lenient(index),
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

const orbit = v.object({
  yaw: number,
  pitch: number,
  distance: positive,
  target: vector,
  roll: lenient(number),
  lens: lenient(v.strictTuple([positive, positive])),
});

const query = v.object({
  kind: lenient(keyword<Kind>()),
  status: lenient(keyword<Status>()),
  missing: lenient(text),
  code: lenient(keyword<Code>()),
  subject: lenient(text),
  usedBy: lenient(address),
  mark: lenient(keyword<Mark>()),
});

const list = v.object({
  search: lenient(text),
  filter: lenient(v.object({ label: text, query })),
  opened: lenient(v.array(text)),
  closed: lenient(v.array(text)),
  focus: lenient(text),
  cursor: lenient(index),
  scroll: lenient(share),
  isOpen: lenient(flag),
} satisfies EveryField<ListState>);

const diff = v.object({
  isChoosing: lenient(flag),
  isSwapped: lenient(flag),
  group: lenient(text),
  text: lenient(text),
  cursor: lenient(index),
  opened: lenient(text),
} satisfies EveryField<DiffState>);

export const viewSchema = v.object({
  address: lenient(address),
  sheet: lenient(flag),
  diff: lenient(diff),
  other: lenient(address),
  look: lenient(look),
  orbit: lenient(orbit),
  zoom: lenient(v.object({ scale: positive, x: number, y: number })),
  pixel: lenient(v.strictTuple([index, index])),
  spot: lenient(v.object({ at: vector, polygon: lenient(index), item: lenient(index) })),
  wireframe: lenient(flag),
  bytes: lenient(v.object({ file: text, span: v.object({ start: index, end: index }) })),
  sheetKind: lenient(keyword<Kind>()),
  list: lenient(list),
  scrolls: lenient(v.object(v.entriesFromList(REGION_NAMES, lenient(share)))),
  switches: lenient(v.record(text, lenient(v.union([text, number, flag])))),
  folds: lenient(v.array(text)),
} satisfies EveryField<ViewState>);

export const checkedView = (stored: unknown): ViewState => v.parse(v.fallback(viewSchema, {}), stored);
