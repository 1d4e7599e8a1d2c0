/** What is on screen. All of it is plain data, so that history and links can hold it. */

import { batch, computed, signal } from "@preact/signals";
import type { Address, Kind, Look, Query, Shaping, Span, Spot } from "#core";
import { keyOf } from "../text";
import { recordStep } from "./history";

export type Vector = [number, number, number];
export type Pixel = [x: number, y: number];

export interface Orbit {
  yaw: number;
  pitch: number;
  distance: number;
  target: Vector;
}

/** Screen pixels to a picture's pixel, and the point of the picture that is in the middle. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

export interface Marked {
  file: string;
  span: Span;
}

/** Stored in links and saved pages: fields may be added, but none may change its meaning. */
export interface ViewState {
  /** Without one, the overview or the contact sheet. */
  address?: Address | undefined;
  sheet?: boolean | undefined;
  /** What `address` is being compared with. */
  other?: Address | undefined;
  look?: Look | undefined;
  orbit?: Orbit | undefined;
  zoom?: Zoom | undefined;
  pixel?: Pixel | undefined;
  spot?: Spot | undefined;
  wireframe?: boolean | undefined;
  /** Set while the bytes are on show. */
  bytes?: Marked | undefined;
}

export const address = signal<Address | undefined>(undefined);
export const sheet = signal(false);
export const other = signal<Address | undefined>(undefined);
export const look = signal<Look>({});
export const orbit = signal<Orbit | undefined>(undefined);
export const zoom = signal<Zoom | undefined>(undefined);
export const pixel = signal<Pixel | undefined>(undefined);
export const spot = signal<Spot | undefined>(undefined);
export const wireframe = signal(false);
export const bytes = signal<Marked | undefined>(undefined);

/** The pixel under the pointer, which is traced in preference to the pinned one. */
export const hover = signal<Pixel | undefined>(undefined);
/** What narrows the list, and how that is described. */
export const filter = signal<{ label: string; query: Query } | undefined>(undefined);
export const search = signal("");
/** The kind of row that the contact sheet is narrowed to, if any. */
export const sheetKind = signal<Kind | undefined>(undefined);
export const sheetQuery = computed(
  (): Query => ({ pictures: true, kind: sheetKind.value, text: search.value }),
);
export const dialog = signal<"share" | "export" | "keys" | "compare" | undefined>(undefined);
/** On a narrow screen, whether the list covers the viewer. */
export const listIsOpen = signal(false);

/** Every choice on how the selection is shown, as the core takes it. */
export const currentLook = (): Look => look.value;

export const snapshot = (): ViewState => ({
  address: address.value,
  sheet: sheet.value || undefined,
  other: other.value,
  look: currentLook(),
  orbit: orbit.value,
  zoom: zoom.value,
  pixel: pixel.value ?? hover.value,
  spot: spot.value,
  wireframe: wireframe.value || undefined,
  bytes: bytes.value,
});

function restore(view: ViewState): void {
  batch(() => {
    if (keyOf(view.address) !== keyOf(address.value)) address.value = view.address;
    sheet.value = view.sheet ?? false;
    other.value = view.other;
    look.value = view.look ?? {};
    orbit.value = view.orbit;
    zoom.value = view.zoom;
    pixel.value = view.pixel;
    spot.value = view.spot;
    wireframe.value = view.wireframe ?? false;
    bytes.value = view.bytes;
    hover.value = undefined;
    listIsOpen.value = false;
  });
}

/** Goes to a view. With `replace`, Back skips the one that was left. */
export function go(view: ViewState, { replace = false } = {}): void {
  if (!replace) recordStep(snapshot(), view);
  restore(view);
}

const NO_BYTES: Span = { start: 0, end: 0 };

const isObjectPart = ({ part = "" }: Address): boolean => /^(surface|layer)\d*:/.test(part);

/** The look in which a model's images are seen by themselves. */
export const atFrame = ({ shaping }: Look): Look => ({ shaping: { frame: shaping?.frame } });

/** The guesses that were turned over hold for a whole archive, and so for whatever is opened next. */
export function keptGuesses({ shaping }: Look = currentLook()): Look {
  const { flipV, flipFronts } = shaping ?? {};
  return flipV || flipFronts ? { shaping: { flipV, flipFronts } } : {};
}

/** Within one object the camera stays, and so does a preview shape or a ramp. */
function keptOnOpening(from: ViewState, target: Address): ViewState {
  const left = from.address?.path === target.path ? from.address : undefined;
  const staysOnObject = left && isObjectPart(target) && (!left.part || isObjectPart(left));
  if (staysOnObject) return { ...from, other: undefined };
  const { shape, tiled, ramp } = from.look ?? {};
  return { look: { ...keptGuesses(), shape, tiled, ramp: left ? ramp : undefined } };
}

/** If the bytes are on show, they follow to the file that is opened. */
const bytesOf = (target: Address): Marked | undefined => bytes.value && { file: target.path, span: NO_BYTES };

/** Opens a file or part. */
export function open(target: Address, { replace = false } = {}): void {
  const from = snapshot();
  const to = { ...keptOnOpening(from, target), address: target, bytes: bytesOf(target) };
  const isSameView = !from.other && from.look?.onModel === to.look?.onModel;
  go(to, { replace: replace || (isSameView && keyOf(target) === keyOf(from.address)) });
}

/** Selects one of the surfaces of the model on screen, and keeps all else as it is. */
export function selectSurface(surface: Address, { replace = false } = {}): void {
  const from = snapshot();
  go({ ...from, address: surface, look: { ...from.look, onModel: true } }, { replace });
}

/** Opens the model that a surface is on, with all faded that does not wear `worn`. */
export function openWearer(surface: Address, worn: Address): void {
  go({
    address: surface,
    look: { ...keptGuesses(), onModel: true, pickedOut: worn },
    bytes: bytesOf(surface),
  });
}

export function adjust(change: Look): void {
  look.value = { ...look.value, ...change };
}

export function adjustShaping(change: Shaping): void {
  adjust({ shaping: { ...look.value.shaping, ...change } });
}

/** Pins the trace to a pixel, or unpins it. */
export function pin(at: Pixel | undefined): void {
  batch(() => {
    pixel.value = at;
    hover.value = undefined;
  });
}

export function showBytes(file: string, span = NO_BYTES): void {
  bytes.value = { file, span };
}

export function narrow(label: string, query: Query): void {
  batch(() => {
    filter.value = { label, query };
    search.value = "";
    listIsOpen.value = true;
  });
}

export function showAllFiles(): void {
  batch(() => {
    filter.value = undefined;
    search.value = "";
  });
}

export function followHistory(): void {
  addEventListener("popstate", ({ state }: PopStateEvent) => {
    if (state) restore(state);
  });
}
