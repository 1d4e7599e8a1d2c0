/** Draws a mesh with the shaders that the core wrote. It holds no rule about any format. */

import type { Camera, MaterialShading, Mesh, MeshPart, Shading } from "#core";
import type { Vector } from "../state/view";
import { keyOf } from "../text";
import { LAYERS_UNIT, type Layers, ONE_LAYER, Peeler } from "./peeling";
import { Programs } from "./programs";

/** Attributes from this location on are vertex maps, which have four numbers and not three. */
const FIRST_MAP = 3;
const INDEX_BYTES = 4;
const POINT_SIZE = 3;
const WIREFRAME_COLOUR = [0.1, 0.75, 1, 0.85];
const RED_GREEN_BLUE = [0, 1, 2];
const FLAT_SHADER =
  "#version 300 es\nprecision mediump float;\nuniform vec4 u_colour;\nout vec4 colour;\nvoid main() { colour = u_colour; }";

/** A camera with all that has no default. */
export type PlacedCamera = Camera & Required<Pick<Camera, "eye" | "target" | "light" | "aspect">>;

export interface Frame {
  camera: PlacedCamera;
  background: Vector;
  isShown(part: MeshPart): boolean;
  wireframe: boolean;
}

export type Picture = ImageData | ImageBitmap;

type Uniforms = (name: string) => WebGLUniformLocation | null;

/** A part that is shown, and how. */
interface Piece {
  part: MeshPart;
  material: MaterialShading;
}

/** Which of a see-through surface's pixels to draw. */
interface Pass {
  /** Those that pass nothing, or else the others. */
  solid: boolean;
  layer: number;
  layerCount: number;
}

const SOLID_PASS: Pass = { solid: true, layer: 0, layerCount: 1 };

export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #programs: Programs;
  readonly #peeler: Peeler;
  readonly #textures = new Map<string, WebGLTexture>();
  readonly #lattice: WebGLBuffer;
  #buffers: WebGLBuffer[] = [];
  #vertices: WebGLVertexArrayObject | null = null;
  #parts: MeshPart[] = [];
  #shading: Shading | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#programs = new Programs(gl);
    this.#peeler = new Peeler(gl);
    this.#lattice = gl.createBuffer();
  }

  get largestTexture(): number {
    return this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
  }

  setMesh({ positions, normals, facets, maps, indices, parts }: Mesh): void {
    const gl = this.#gl;
    for (const buffer of this.#buffers) gl.deleteBuffer(buffer);
    gl.deleteVertexArray(this.#vertices);
    this.#buffers = [];
    this.#parts = parts;
    this.#vertices = gl.createVertexArray();
    gl.bindVertexArray(this.#vertices);
    const upload = (target: GLenum, data: Float32Array | Uint32Array): void => {
      const buffer = gl.createBuffer();
      this.#buffers.push(buffer);
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
    };
    upload(gl.ELEMENT_ARRAY_BUFFER, indices);
    for (const [location, values] of [positions, normals, facets, ...maps].entries()) {
      if (values.length === 0) continue;
      upload(gl.ARRAY_BUFFER, values);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, location < FIRST_MAP ? 3 : 4, gl.FLOAT, false, 0, 0);
    }
  }

  setShading(shading: Shading): void {
    const gl = this.#gl;
    this.#shading = shading;
    // A shader's only uniform block is at binding 0, unless it is told otherwise.
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.#lattice);
    gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.from(shading.lattice), gl.STATIC_DRAW);
    this.#programs.prune(shading.fragmentShaders);
  }

  /** Replaces every texture. They are keyed by `keyOf` their address. */
  setPictures(pictures: Map<string, Picture>): void {
    const gl = this.#gl;
    for (const texture of this.#textures.values()) gl.deleteTexture(texture);
    this.#textures.clear();
    for (const [key, picture] of pictures) {
      const texture = gl.createTexture();
      this.#textures.set(key, texture);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      gl.generateMipmap(gl.TEXTURE_2D);
      // The shaders wrap and blend pixels themselves, exactly as the probe does.
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    }
  }

  /** Switches to a shader, and returns the way to its uniforms. */
  #use(fragmentShader: string, camera: Frame["camera"]): Uniforms {
    const gl = this.#gl;
    const program = this.#programs.get(this.#shading?.vertexShader ?? "", fragmentShader);
    const uniform: Uniforms = (name) => gl.getUniformLocation(program, `u_${name}`);
    gl.useProgram(program);
    for (const name of ["eye", "target", "light"] as const) gl.uniform3fv(uniform(name), camera[name]);
    gl.uniform1f(uniform("aspect"), camera.aspect);
    gl.uniform3fv(uniform("up"), camera.up ?? [0, 0, 0]);
    gl.uniform2fv(uniform("lens"), camera.lens ?? [0, 0]);
    gl.uniform1f(uniform("point_size"), POINT_SIZE * devicePixelRatio);
    gl.uniform1i(uniform("layers"), LAYERS_UNIT);
    return uniform;
  }

  #useFlat(colour: number[], camera: Frame["camera"]): void {
    const uniform = this.#use(FLAT_SHADER, camera);
    this.#gl.uniform4fv(uniform("colour"), colour);
  }

  #drawIndices(mode: GLenum, [start, length]: [number, number]): void {
    if (length > 0) this.#gl.drawElements(mode, length, this.#gl.UNSIGNED_INT, start * INDEX_BYTES);
  }

  #drawPiece(piece: Piece, camera: Frame["camera"], { solid, layer, layerCount }: Pass): void {
    const gl = this.#gl;
    const { material } = piece;
    const uniform = this.#use(this.#shading?.fragmentShaders[material.shader] ?? "", camera);
    gl.uniform3fv(uniform("values"), material.values);
    for (const [unit, image] of material.images.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(keyOf(image)) ?? null);
      gl.uniform1i(uniform(`image${unit}`), unit);
    }
    gl.uniform1i(uniform("solid"), Number(solid));
    gl.uniform1i(uniform("layer"), layer);
    gl.uniform1i(uniform("layer_count"), layerCount);
    if (!material.filters || solid) {
      this.#drawShapes(piece);
      return;
    }
    // A blend has one factor for all that is behind, so a filter takes a drawing for each component.
    for (const component of RED_GREEN_BLUE) {
      gl.colorMask(component === 0, component === 1, component === 2, true);
      gl.uniform1i(uniform("component"), component);
      this.#drawShapes(piece);
    }
    gl.colorMask(true, true, true, true);
  }

  #drawShapes({ part, material }: Piece): void {
    const gl = this.#gl;
    // Backs before fronts, which is the right order where a shell's two sides fall in one layer.
    for (const culled of material.doubleSided ? [gl.FRONT, gl.BACK] : [gl.BACK]) {
      gl.cullFace(culled);
      this.#drawIndices(gl.TRIANGLES, part.triangles);
    }
    this.#drawIndices(gl.LINES, part.lines);
    this.#drawIndices(gl.POINTS, part.points);
  }

  #piecesOf(isShown: Frame["isShown"]): Piece[] {
    return this.#parts.filter(isShown).flatMap((part) => {
      const material = this.#shading?.materials[part.surface];
      return material ? [{ part, material }] : [];
    });
  }

  #findLayers(pieces: Piece[], camera: Frame["camera"]): Layers {
    const opaque = pieces.filter(({ material }) => !material.blended);
    const seeThrough = pieces.filter(({ material }) => material.blended);
    if (seeThrough.every(({ material }) => material.onlyAdds)) return ONE_LAYER;
    return this.#peeler.peel({
      drawOpaque: (shader) => {
        this.#use(shader, camera);
        for (const piece of opaque) this.#drawShapes(piece);
      },
      drawSeeThrough: (shader, layer) => {
        const uniform = this.#use(shader, camera);
        this.#gl.uniform1i(uniform("layer"), layer);
        for (const piece of seeThrough) this.#drawShapes(piece);
      },
    });
  }

  #drawLayers(pieces: Piece[], camera: Frame["camera"], { extents }: Layers): void {
    const gl = this.#gl;
    const seeThrough = pieces.filter(({ material }) => material.blended);
    for (let layer = extents.length - 1; layer >= 0; layer--) {
      const pass = { solid: false, layer, layerCount: extents.length };
      extents[layer]?.scissor(gl);
      for (const piece of seeThrough) this.#drawPiece(piece, camera, pass);
      gl.disable(gl.SCISSOR_TEST);
    }
  }

  #drawWireframe(pieces: Piece[], camera: Frame["camera"]): void {
    const gl = this.#gl;
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    // Some drivers offset lines as well, which sinks them into their faces.
    gl.disable(gl.POLYGON_OFFSET_FILL);
    this.#useFlat(WIREFRAME_COLOUR, camera);
    for (const { part } of pieces) this.#drawIndices(gl.LINES, part.edges);
  }

  /** Sets the state in which solid surfaces are drawn, whatever the last pass left. */
  #reset(): void {
    const gl = this.#gl;
    for (const capability of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND, gl.POLYGON_OFFSET_FILL])
      gl.enable(capability);
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.frontFace(gl.CW);
    gl.depthMask(true);
    gl.depthFunc(gl.LEQUAL);
    gl.polygonOffset(1, 1);
    // A surface gives the light that it adds, and as alpha the share that it passes.
    gl.blendFuncSeparate(gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.bindVertexArray(this.#vertices);
  }

  /** Returns the layers in which it blended the see-through surfaces. */
  draw({ camera, background, isShown, wireframe }: Frame): Layers {
    const gl = this.#gl;
    const pieces = this.#piecesOf(isShown);
    this.#reset();
    const layers = this.#findLayers(pieces, camera);

    this.#reset();
    gl.clearColor(...background, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // Where a see-through surface is solid, as a leaf on a card is, it hides what is behind like any other.
    for (const piece of pieces) this.#drawPiece(piece, camera, SOLID_PASS);
    gl.depthMask(false);
    this.#drawLayers(pieces, camera, layers);
    if (wireframe && pieces.length > 0) this.#drawWireframe(pieces, camera);
    return layers;
  }
}
