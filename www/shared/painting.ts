/** What the page and its painter say to each other. */

import type { Camera, Mesh, Morphed, Pixels, Playback, Shading } from "#core";

/** So many see-through layers from the front are told apart. One more holds all that lies behind them. */
export const SORTED_LAYERS = 12;

export const NO_WEBGL =
  "The 3D view needs WebGL2, which this browser does not offer. Everything else works without it.";

/** A camera with all that has no default. */
export type PlacedCamera = Camera & Required<Pick<Camera, "eye" | "target" | "light" | "aspect">>;

/** How to draw what the painter holds. */
export interface Frame extends Pick<Playback, "instances" | "stage"> {
  /** In device pixels. */
  size: [width: number, height: number];
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
  camera: PlacedCamera;
  background: [red: number, green: number, blue: number];
  hiddenLayers: number[];
  hiddenSurfaces: number[];
  wireframe: boolean;
}

export interface Painted {
  picture: ImageBitmap;
  /** Whether it has more see-through layers than are sorted. */
  overflows: boolean;
  /** Whether an image had to be shrunk to fit the GPU. */
  hasShrunk: boolean;
}

/** What a painter says unasked. A context that is restored holds nothing. */
export type PainterNews = { context: "lost" | "restored" };

export interface PainterApi {
  setMesh(mesh: Mesh, morphs: boolean): void;
  morph(meshes: Morphed[]): void;
  setShading(shading: Shading): void;
  /** `key` is `keyOf` the address that the shading has for it. */
  setPicture(key: string, pixels: Pixels): Promise<void>;
  paint(frame: Frame): Painted;
  /** Frees all but the shaders, which the next model may share. */
  clear(): void;
}
