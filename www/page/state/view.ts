/** The `ViewState` on screen, and the moves that change it. */

import { batch, computed, signal } from "@preact/signals";
import type { Address, Kind, Look, Query, Shaping, Span, Spot } from "#core";
import { topFolder } from "../../shared/paths";
import { isNarrow } from "../shell/screen";
import { keyOf } from "../text";
import { type Run, Trail } from "./history";
import { checkedView } from "./schema";
import { currentScrolls, followScrolls, restoreScrolls } from "./scrolls";
import type { DiffState, ListState, Marked, Orbit, Pixel, Switches, ViewState, Zoom } from "./types";

export type * from "./types";

export const address = signal<Address | undefined>(undefined);
export const sheet = signal(false);
export const diff = signal<DiffState | undefined>(undefined);
export const other = signal<Address | undefined>(undefined);
export const look = signal<Look>({});
export const orbit = signal<Orbit | undefined>(undefined);
export const zoom = signal<Zoom | undefined>(undefined);
export const pixel = signal<Pixel | undefined>(undefined);
export const spot = signal<Spot | undefined>(undefined);
export const wireframe = signal(false);
export const bytes = signal<Marked | undefined>(undefined);
export const sheetKind = signal<Kind | undefined>(undefined);
export const list = signal<ListState>({});
export const switches = signal<Switches>({});
export const folds = signal<string[] | undefined>(undefined);

export const search = computed(() => list.value.search ?? "");
export const listIsOpen = computed(() => list.value.isOpen ?? false);

/** The pixel under the pointer, which is traced in preference to the pinned one. */
export const hover = signal<Pixel | undefined>(undefined);
export const dialog = signal<"share" | "export" | "keys" | "compare" | "question" | "kept" | undefined>(
  undefined,
);

export function sheetQueryOf({ sheetKind, list }: ViewState): Query {
  return { pictures: true, kind: sheetKind, text: list?.search };
}

/** Every choice on how the selection is shown, as the core takes it. */
export const currentLook = (): Look => look.value;

export function snapshot(): ViewState {
  const { list: scroll, ...scrolls } = currentScrolls();
  return {
    address: address.value,
    sheet: sheet.value || undefined,
    diff: diff.value,
    other: other.value,
    look: currentLook(),
    orbit: orbit.value,
    zoom: zoom.value,
    pixel: pixel.value,
    spot: spot.value,
    wireframe: wireframe.value || undefined,
    bytes: bytes.value,
    sheetKind: sheetKind.value,
    list: { ...list.value, scroll },
    scrolls,
    switches: switches.value,
    folds: folds.value,
  };
}

function restore(view: ViewState): void {
  batch(() => {
    if (keyOf(view.address) !== keyOf(address.value)) address.value = view.address;
    sheet.value = view.sheet ?? false;
    diff.value = view.diff;
    other.value = view.other;
    look.value = view.look ?? {};
    orbit.value = view.orbit;
    zoom.value = view.zoom;
    pixel.value = view.pixel;
    spot.value = view.spot;
    wireframe.value = view.wireframe ?? false;
    bytes.value = view.bytes;
    sheetKind.value = view.sheetKind;
    list.value = view.list ?? {};
    switches.value = view.switches ?? {};
    folds.value = view.folds;
    hover.value = undefined;
  });
  restoreScrolls({ ...view.scrolls, list: view.list?.scroll });
}

let trail = new Trail<ViewState>({});

export interface Move {
  /** Whether it only amends the current step. */
  replace?: boolean | undefined;
  run?: Run | undefined;
}

/** Goes to exactly this view. */
export function arrive(view: ViewState, { replace = false, run }: Move = {}): void {
  const from = snapshot();
  restore(view);
  const to = snapshot();
  // The first files' overview is a step even so, lest one Back too many close them.
  const hasMoved = JSON.stringify(to) !== JSON.stringify(from) || (trail.isAtStart && !to.address);
  const continuesRun = run !== undefined && run === trail.run;
  if (replace || !hasMoved) return;
  if (!continuesRun) trail.add(from, to);
  trail.run = run;
}

/** Makes the next move a step of its own. */
export function endRun(run: Run): void {
  if (trail.run === run) trail.run = undefined;
}

/** Makes the entry that the browser has for the link in its address the step of that link's view. */
export function awaitLink(): void {
  if (!trail.owns(history.state)) trail.adopt(snapshot());
  trail.run = "link";
}

/** The guesses that were turned over hold for a whole archive, and so for whatever is opened next. */
export function keptGuesses({ shaping }: Look = currentLook()): Look {
  const { flipV, flipFronts } = shaping ?? {};
  return flipV || flipFronts ? { shaping: { flipV, flipFronts } } : {};
}

/** The look `to`, with those switches of `from` that are not about any one file. */
function withKeptLook(from: Look, to: Look = {}): Look {
  const { shape, tiled, backFaces, marksMissing } = from;
  const guesses = keptGuesses(from).shaping;
  const shaping = guesses ? { ...guesses, ...to.shaping } : to.shaping;
  return { shape, tiled, backFaces, marksMissing, ...to, shaping };
}

/** The list makes way for the view, and comes to hold its file. */
function listBeside({ address }: ViewState, from: ListState = {}): ListState {
  const isInFocus = !address || topFolder(address.path) === from.focus;
  return { ...from, focus: isInFocus ? from.focus : undefined, isOpen: undefined };
}

const NO_BYTES: Span = { start: 0, end: 0 };

/** If the bytes are on show, they follow to the file that is opened. */
function bytesOf({ path }: Address): Marked | undefined {
  const marked = bytes.value;
  return marked && marked.file !== path ? { file: path, span: NO_BYTES } : marked;
}

/** Goes to a view. The list, the switches and the pane of bytes stay, unless it says otherwise. */
export function go(view: ViewState, move?: Move): void {
  const from = snapshot();
  const kept = {
    bytes: view.address && bytesOf(view.address),
    list: listBeside(view, from.list),
    wireframe: from.wireframe,
    switches: from.switches,
  };
  arrive({ ...kept, ...view, look: withKeptLook(look.value, view.look) }, move);
}

/** Whether it is a whole file, or a part that is shown within the drawing of one. */
const isDrawnWithFile = ({ part }: Address): boolean =>
  !part || /^(surface|layer|lines|item|null|bone|light|camera)\d*:/.test(part);

/** The look in which a model's images are seen by themselves. */
export const atFrame = ({ shaping }: Look): Look => ({ shaping: { frame: shaping?.frame } });

/** Within one drawing all stays, down to the camera and the level. Within any other file, the ramp does. */
function keptOnOpening(from: ViewState, target: Address): ViewState {
  if (from.address?.path !== target.path) return {};
  const isOnDrawing = from.look?.onModel || isDrawnWithFile(from.address);
  if (!isOnDrawing || !isDrawnWithFile(target)) return { look: { ramp: from.look?.ramp } };
  return { ...from, other: undefined, list: listBeside(from, from.list) };
}

/** The view of a file or part, as it opens from the one on screen. */
export function viewOn(target: Address): ViewState {
  const from = snapshot();
  const isOnScreen = keyOf(target) === keyOf(from.address) && !from.other && !from.look?.onModel;
  if (isOnScreen) return { ...from, list: listBeside(from, from.list) };
  return { ...keptOnOpening(from, target), address: target };
}

export const open = (target: Address, move?: Move): void => go(viewOn(target), move);

/** Selects one of the surfaces of the model on screen, and keeps all else as it is. */
export function selectSurface(surface: Address, move?: Move): void {
  const from = snapshot();
  go({ ...from, address: surface, look: { ...from.look, onModel: true } }, move);
}

/** Opens the model that a surface is on, with all faded that does not wear `worn`. */
export function openWearer(surface: Address, worn: Address): void {
  go({ address: surface, look: { onModel: true, pickedOut: worn } });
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

/** Changes the list within the current step. */
export function adjustList(change: ListState): void {
  list.value = { ...list.value, ...change };
}

/** Takes a step that changes only the list. */
export function changeList(change: ListState, move?: Move): void {
  const from = snapshot();
  arrive({ ...from, list: { ...from.list, ...change } }, move);
}

/** Takes a step to other rows, and shows them from the top. */
export function showRows(change: ListState, move?: Move): void {
  changeList({ ...change, cursor: undefined, scroll: undefined, isOpen: isNarrow.value || undefined }, move);
}

export const narrow = (label: string, query: Query): void =>
  showRows({ filter: { label, query }, search: undefined });

/** A step that another trail took, before a reload, is the start of a new one. */
function onPopState({ state }: PopStateEvent): void {
  // An entry without a state is a link's, which is opened once the address has changed.
  if (!state) return;
  const isOwn = trail.owns(state);
  const view = isOwn ? trail.follow(state.entry, snapshot()) : checkedView(state);
  if (!view) return;
  if (!isOwn) trail = new Trail(view);
  dialog.value = undefined;
  restore(view);
}

export function followHistory(): void {
  addEventListener("popstate", onPopState);
  followScrolls();
}
