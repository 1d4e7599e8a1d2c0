/** The view inside a link or a saved page. It comes from strangers, so only what has the right shape is kept. */

import type { ViewState } from "../state/view";

/** A file that a link names without carrying it. */
export interface Need {
  path: string;
  size: number;
  hash: string;
}

export interface StoredView extends ViewState {
  picks?: [choice: string, path: string][] | undefined;
  needs?: Need[] | undefined;
}

/** Gives the value if it fits, and otherwise nothing. */
type Shape = (value: unknown) => unknown;

const when =
  (test: (value: unknown) => boolean): Shape =>
  (value) =>
    test(value) ? value : undefined;
const text = when((value) => typeof value === "string");
const flag = when((value) => typeof value === "boolean");
const number = when((value) => typeof value === "number" && Math.abs(value) < 1e12);
const positive = when((value) => number(value) !== undefined && Number(value) > 0);
const index = when((value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31);

const list =
  (item: Shape, length?: number): Shape =>
  (value) => {
    const items = Array.isArray(value) ? value.slice(0, 4096).map(item) : [undefined];
    return items.includes(undefined) || items.length !== (length ?? items.length) ? undefined : items;
  };

const record =
  (required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape =>
  (value) => {
    if (!value || typeof value !== "object") return undefined;
    const fields = Object.entries({ ...required, ...optional }).map(
      ([name, shape]) => [name, shape(Reflect.get(value, name))] as const,
    );
    const kept = fields.filter(([, field]) => field !== undefined);
    return fields.some(([name, field]) => field === undefined && name in required)
      ? undefined
      : Object.fromEntries(kept);
  };

const address = record({ path: text }, { part: text });
const vector = list(number, 3);

const storedView = record(
  {},
  {
    address,
    sheet: flag,
    other: address,
    look: record(
      {},
      {
        reading: text,
        ramp: address,
        channel: text,
        level: index,
        shape: text,
        tiled: flag,
        hiddenLayers: list(index),
        muted: list(index),
        solo: index,
        backFaces: flag,
      },
    ),
    orbit: record({ yaw: number, pitch: number, distance: positive, target: vector }),
    zoom: record({ scale: positive, x: number, y: number }),
    pixel: list(index, 2),
    spot: record({ at: vector }, { polygon: index }),
    wireframe: flag,
    bytes: record({ file: text, span: record({ start: index, end: index }) }),
    picks: list(list(text, 2)),
    needs: list(record({ path: text, size: index, hash: text })),
  },
);

export function readView(json: string): StoredView {
  try {
    return (storedView(JSON.parse(json)) ?? {}) as StoredView;
  } catch {
    throw new Error("Its view is damaged.");
  }
}

/** The same view of files that have other paths here. */
export function relocate(view: StoredView, moved: (path: string) => string): StoredView {
  const at = <T extends { path: string }>(place: T | undefined): T | undefined =>
    place && { ...place, path: moved(place.path) };
  return {
    ...view,
    address: at(view.address),
    other: at(view.other),
    look: { ...view.look, ramp: at(view.look?.ramp) },
    bytes: view.bytes && { ...view.bytes, file: moved(view.bytes.file) },
    picks: view.picks?.map(([choice, path]) => [choice, moved(path)]),
  };
}
