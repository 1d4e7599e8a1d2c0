/** Where the user is. All of it is plain data, so that history, links and saved pages can hold it. */

import type { Address, Kind, Look, Query, Span, Spot } from "#core";
import type { Scrolls } from "./scrolls";

export type Vector = [number, number, number];
export type Pixel = [x: number, y: number];

export interface Orbit {
  yaw: number;
  pitch: number;
  distance: number;
  target: Vector;
  /** These two are kept from the scene's camera that it left. */
  roll?: number | undefined;
  lens?: [halfWidth: number, halfHeight: number] | undefined;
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

/** What narrows the list, and how that is described. */
export interface Filter {
  label: string;
  query: Query;
}

export interface ListState {
  /** It narrows the contact sheet too. */
  search?: string | undefined;
  filter?: Filter | undefined;
  /** The folders that the user has opened, and closed. */
  opened?: string[] | undefined;
  closed?: string[] | undefined;
  /** The sealed folder that the overview and all lists are narrowed to. */
  focus?: string | undefined;
  /** The row that the keys act on. */
  cursor?: number | undefined;
  scroll?: number | undefined;
  /** On a narrow screen, whether the list covers the viewer. */
  isOpen?: boolean | undefined;
}

/** Where the user is among the differences from another archive. That archive is no part of the view. */
export interface DiffState {
  /** Whether the other archive is being asked for. */
  isChoosing?: boolean | undefined;
  /** Whether the open files are the new archive, and not the old. */
  isSwapped?: boolean | undefined;
  /** The sort of difference, and the text, that the list is narrowed to. */
  group?: string | undefined;
  text?: string | undefined;
  /** The row that the keys act on. */
  cursor?: number | undefined;
  /** The key of the difference that is shown in the list's place. */
  opened?: string | undefined;
}

/** The settings of controls that mean nothing to the core, by name. See `useSwitch`. */
export type Switches = Record<string, string | number | boolean | undefined>;

/** Stored in links and saved pages: fields may be added, but none may change its meaning. */
export interface ViewState {
  /** Without one, the overview or the contact sheet. */
  address?: Address | undefined;
  sheet?: boolean | undefined;
  /** Set while the open files are compared with another archive. */
  diff?: DiffState | undefined;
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
  /** The kind of row that the contact sheet is narrowed to. */
  sheetKind?: Kind | undefined;
  list?: ListState | undefined;
  scrolls?: Scrolls | undefined;
  switches?: Switches | undefined;
  /** The names of the folding parts that the user has opened or closed, against how they start. */
  folds?: string[] | undefined;
}
