/** The images that a model's surfaces read, each under a key. */

import type { Pixels } from "#core";

export class Textures {
  readonly #gl: WebGL2RenderingContext;
  readonly #largestSide: number;
  readonly #textures = new Map<string, WebGLTexture>();
  readonly #shrunk = new Set<string>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** Whether an image had to be shrunk to fit the GPU. */
  get hasShrunk(): boolean {
    return this.#shrunk.size > 0;
  }

  bind(key: string, unit: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(key) ?? null);
  }

  async set(key: string, { data, width, height }: Pixels): Promise<void> {
    const image = new ImageData(data, width);
    const fits = Math.max(width, height) <= this.#largestSide;
    const source = fits ? image : await this.#shrink(image);
    this.#delete(key);
    this.#textures.set(key, this.#upload(source));
    if (!fits) this.#shrunk.add(key);
  }

  keepOnly(keys: Set<string>): void {
    for (const key of this.#textures.keys()) if (!keys.has(key)) this.#delete(key);
  }

  #delete(key: string): void {
    this.#gl.deleteTexture(this.#textures.get(key) ?? null);
    this.#textures.delete(key);
    this.#shrunk.delete(key);
  }

  #shrink(image: ImageData): Promise<ImageBitmap> {
    return createImageBitmap(image, {
      resizeWidth: Math.min(image.width, this.#largestSide),
      resizeHeight: Math.min(image.height, this.#largestSide),
      premultiplyAlpha: "none",
    });
  }

  #upload(source: ImageData | ImageBitmap): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    // The shaders wrap and blend pixels themselves, exactly as the probe does.
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    return texture;
  }
}
