/**
 * Finds how near each layer of see-through surfaces is at each pixel, by depth peeling. Only depths are peeled:
 * the layers are then drawn on the canvas itself, which keeps its anti-aliasing.
 */

import { SORTED_LAYERS } from "../shared/painting";

/** The last that WebGL2 promises. A surface's images have the others. */
export const LAYERS_UNIT = 15;

export const COUNTING_SHADER = `#version 300 es
precision highp float;
out vec4 count;
void main() { count = vec4(1.0 / 255.0); }`;

/** Surfaces within rounding of one another are one layer, or a decal would flicker through what it lies on. */
export const PEELING_SHADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp usampler2DArray u_layers;
uniform int u_layer;
out uint bits;
void main() {
  float nearness = gl_FragCoord.w;
  float rounding = 2e-5 * nearness + fwidth(nearness) / 8.0;
  bits = floatBitsToUint(nearness);
  if (u_layer == 0) return;
  float peeled = uintBitsToFloat(texelFetch(u_layers, ivec3(gl_FragCoord.xy, u_layer - 1), 0).r);
  if (nearness + rounding >= peeled) discard;
}`;

/** Draws a frame's shapes with one of those shaders, in place of their own. */
export interface Shapes {
  countOpaque(): void;
  countSeeThrough(): void;
  peelSeeThrough(layer: number): void;
}

/** The pixels outside which a layer has nothing. Each edge is included. */
export class Extent {
  left = Infinity;
  right = -Infinity;
  bottom = Infinity;
  top = -Infinity;

  include(x: number, y: number): void {
    this.left = Math.min(this.left, x);
    this.right = Math.max(this.right, x);
    this.bottom = Math.min(this.bottom, y);
    this.top = Math.max(this.top, y);
  }

  scissor(gl: WebGL2RenderingContext): void {
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(this.left, this.bottom, this.right - this.left + 1, this.top - this.bottom + 1);
  }
}

export interface Layers {
  /** From the front. The first has no extent: it takes whatever only grazes a pixel, wherever that is. */
  extents: (Extent | undefined)[];
  /** Whether the last holds more than one surface at any pixel. */
  overflows: boolean;
}

export const ONE_LAYER: Layers = { extents: [undefined], overflows: false };

/** `counts` has four bytes for each pixel, and each is the number of surfaces there. */
function layersOf(counts: Uint8Array, width: number): Layers {
  const extents: (Extent | undefined)[] = [undefined];
  let overflows = false;
  for (let pixel = 0; pixel < counts.length / 4; pixel++) {
    const count = counts[4 * pixel] ?? 0;
    overflows ||= count > SORTED_LAYERS + 1;
    for (let layer = 1; layer < count && layer <= SORTED_LAYERS; layer++) {
      const extent = extents[layer] ?? new Extent();
      extent.include(pixel % width, Math.floor(pixel / width));
      extents[layer] = extent;
    }
  }
  return { extents, overflows };
}

export class Peeler {
  readonly #gl: WebGL2RenderingContext;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #depth: WebGLRenderbuffer;
  readonly #count: WebGLRenderbuffer;
  readonly #nearness: WebGLRenderbuffer;
  #counts = new Uint8Array();
  #width = 0;
  #height = 0;
  /** How many layers the texture has room for, at the present size. */
  #room = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    this.#depth = gl.createRenderbuffer();
    this.#count = gl.createRenderbuffer();
    this.#nearness = gl.createRenderbuffer();
    // It is the only array texture, so it stays bound.
    gl.activeTexture(gl.TEXTURE0 + LAYERS_UNIT);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, filter, gl.NEAREST);
    this.#allocateLayers(1, 1, 1);
  }

  /** Fills the texture at `LAYERS_UNIT`. It leaves its own framebuffer bound, and other state changed. */
  peel(shapes: Shapes): Layers {
    const gl = this.#gl;
    this.#fitCanvas();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.#depth);
    const layers = this.#countLayers(shapes);
    if (layers.extents.length > 1) this.#peelLayers(shapes, layers);
    return layers;
  }

  #fitCanvas(): void {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    if (width === this.#width && height === this.#height) return;
    const allocate = (buffer: WebGLRenderbuffer, format: GLenum): void => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
    };
    allocate(this.#depth, gl.DEPTH_COMPONENT32F);
    allocate(this.#count, gl.RGBA8);
    allocate(this.#nearness, gl.R32UI);
    this.#counts = new Uint8Array(4 * width * height);
    this.#width = width;
    this.#height = height;
    this.#room = 0;
  }

  #allocateLayers(width: number, height: number, count: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + LAYERS_UNIT);
    gl.texImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      gl.R32UI,
      width,
      height,
      count,
      0,
      gl.RED_INTEGER,
      gl.UNSIGNED_INT,
      null,
    );
    this.#room = count;
  }

  /** Reading the counts back waits for the GPU, but spares every pass that would draw nothing. */
  #countLayers(shapes: Shapes): Layers {
    const gl = this.#gl;
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, this.#count);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    shapes.countOpaque();
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    // Only what is opaque was pushed back, so a decal on it counts.
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.depthMask(false);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    shapes.countSeeThrough();
    gl.readPixels(0, 0, this.#width, this.#height, gl.RGBA, gl.UNSIGNED_BYTE, this.#counts);
    return layersOf(this.#counts, this.#width);
  }

  #peelLayers(shapes: Shapes, { extents }: Layers): void {
    const gl = this.#gl;
    if (extents.length > this.#room) this.#allocateLayers(this.#width, this.#height, extents.length);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, this.#nearness);
    gl.activeTexture(gl.TEXTURE0 + LAYERS_UNIT);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    for (const [layer, extent] of extents.entries()) {
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
      extent?.scissor(gl);
      shapes.peelSeeThrough(layer);
      gl.disable(gl.SCISSOR_TEST);
      gl.copyTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, this.#width, this.#height);
    }
  }
}
