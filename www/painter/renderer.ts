/** Draws a mesh with the shaders that the core wrote. It holds no rule about any format. */

import type { MaterialShading, Mesh, MeshPart, Shading } from "#core";
import { keyOf } from "../shared/addresses";
import type { Frame } from "../shared/painting";
import { COUNTING_SHADER, LAYERS_UNIT, type Layers, ONE_LAYER, PEELING_SHADER, Peeler } from "./peeling";
import { type Program, Programs } from "./programs";
import { Textures } from "./textures";

/** Attributes from this location on are vertex maps, which have four numbers and not three. */
const FIRST_MAP = 3;
const INDEX_BYTES = 4;
const POINT_SIZE = 3;
const WIREFRAME_COLOUR = [0.1, 0.75, 1, 0.85];
const RED_GREEN_BLUE = [0, 1, 2];
const FLAT_SHADER =
  "#version 300 es\nprecision mediump float;\nuniform vec4 u_colour;\nout vec4 colour;\nvoid main() { colour = u_colour; }";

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
  readonly textures: Textures;
  readonly #gl: WebGL2RenderingContext;
  readonly #programs: Programs;
  readonly #peeler: Peeler;
  readonly #lattice: WebGLBuffer;
  #buffers: WebGLBuffer[] = [];
  #vertices: WebGLVertexArrayObject | null = null;
  #parts: MeshPart[] = [];
  #shading: Shading | undefined;
  /** For each of the shading's fragment shaders. */
  #surfacePrograms: Program[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#programs = new Programs(gl);
    this.#peeler = new Peeler(gl);
    this.textures = new Textures(gl);
    this.#lattice = gl.createBuffer();
  }

  clear(): void {
    this.#deleteMesh();
    this.textures.keepOnly(new Set());
  }

  #deleteMesh(): void {
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
    this.#gl.deleteVertexArray(this.#vertices);
    this.#buffers = [];
    this.#vertices = null;
    this.#parts = [];
  }

  setMesh({ positions, normals, facets, maps, indices, parts }: Mesh): void {
    const gl = this.#gl;
    this.#deleteMesh();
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
    this.#surfacePrograms = shading.fragmentShaders.map((shader) => this.#programOf(shader));
    this.#programs.prune(this.#surfacePrograms.length);
    this.textures.keepOnly(new Set(shading.materials.flatMap(({ images }) => images.map(keyOf))));
  }

  #programOf(fragmentShader: string): Program {
    return this.#programs.get(this.#shading?.vertexShader ?? "", fragmentShader);
  }

  /** Switches to a program, and tells it what is the same throughout a frame. */
  #use(program: Program, { camera, pixelRatio }: Frame): void {
    const gl = this.#gl;
    program.use();
    for (const name of ["eye", "target", "light"] as const)
      gl.uniform3fv(program.uniform(name), camera[name]);
    gl.uniform1f(program.uniform("aspect"), camera.aspect);
    gl.uniform3fv(program.uniform("up"), camera.up ?? [0, 0, 0]);
    gl.uniform2fv(program.uniform("lens"), camera.lens ?? [0, 0]);
    gl.uniform1f(program.uniform("point_size"), POINT_SIZE * pixelRatio);
    gl.uniform1i(program.uniform("layers"), LAYERS_UNIT);
  }

  #drawIndices(mode: GLenum, [start, length]: [number, number]): void {
    if (length > 0) this.#gl.drawElements(mode, length, this.#gl.UNSIGNED_INT, start * INDEX_BYTES);
  }

  #drawPiece(piece: Piece, frame: Frame, { solid, layer, layerCount }: Pass): void {
    const gl = this.#gl;
    const { material } = piece;
    const program = this.#surfacePrograms[material.shader];
    if (!program) return;
    this.#use(program, frame);
    gl.uniform3fv(program.uniform("values"), material.values);
    for (const [unit, image] of material.images.entries()) {
      this.textures.bind(keyOf(image), unit);
      gl.uniform1i(program.uniform(`image${unit}`), unit);
    }
    gl.uniform1i(program.uniform("solid"), Number(solid));
    gl.uniform1i(program.uniform("layer"), layer);
    gl.uniform1i(program.uniform("layer_count"), layerCount);
    if (!material.filters || solid) {
      this.#drawShapes(piece);
      return;
    }
    // A blend has one factor for all that is behind, so a filter takes a drawing for each component.
    for (const component of RED_GREEN_BLUE) {
      gl.colorMask(component === 0, component === 1, component === 2, true);
      gl.uniform1i(program.uniform("component"), component);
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

  #piecesOf({ hiddenLayers, hiddenSurfaces }: Frame): Piece[] {
    const isShown = ({ layer, surface }: MeshPart): boolean =>
      !hiddenLayers.includes(layer) && !hiddenSurfaces.includes(surface);
    return this.#parts.filter(isShown).flatMap((part) => {
      const material = this.#shading?.materials[part.surface];
      return material ? [{ part, material }] : [];
    });
  }

  #findLayers(pieces: Piece[], frame: Frame): Layers {
    const opaque = pieces.filter(({ material }) => !material.blended);
    const seeThrough = pieces.filter(({ material }) => material.blended);
    if (seeThrough.every(({ material }) => material.onlyAdds)) return ONE_LAYER;
    const drawWith = (shader: string, shapes: Piece[], layer = 0): void => {
      const program = this.#programOf(shader);
      this.#use(program, frame);
      this.#gl.uniform1i(program.uniform("layer"), layer);
      for (const piece of shapes) this.#drawShapes(piece);
    };
    return this.#peeler.peel({
      countOpaque: () => drawWith(COUNTING_SHADER, opaque),
      countSeeThrough: () => drawWith(COUNTING_SHADER, seeThrough),
      peelSeeThrough: (layer) => drawWith(PEELING_SHADER, seeThrough, layer),
    });
  }

  #drawLayers(pieces: Piece[], frame: Frame, { extents }: Layers): void {
    const gl = this.#gl;
    const seeThrough = pieces.filter(({ material }) => material.blended);
    for (let layer = extents.length - 1; layer >= 0; layer--) {
      const pass = { solid: false, layer, layerCount: extents.length };
      extents[layer]?.scissor(gl);
      for (const piece of seeThrough) this.#drawPiece(piece, frame, pass);
      gl.disable(gl.SCISSOR_TEST);
    }
  }

  #drawWireframe(pieces: Piece[], frame: Frame): void {
    const gl = this.#gl;
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    // Some drivers offset lines as well, which sinks them into their faces.
    gl.disable(gl.POLYGON_OFFSET_FILL);
    const program = this.#programOf(FLAT_SHADER);
    this.#use(program, frame);
    gl.uniform4fv(program.uniform("colour"), WIREFRAME_COLOUR);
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
  draw(frame: Frame): Layers {
    const gl = this.#gl;
    const pieces = this.#piecesOf(frame);
    this.#reset();
    const layers = this.#findLayers(pieces, frame);

    this.#reset();
    gl.clearColor(...frame.background, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // Where a see-through surface is solid, as a leaf on a card is, it hides what is behind like any other.
    for (const piece of pieces) this.#drawPiece(piece, frame, SOLID_PASS);
    gl.depthMask(false);
    this.#drawLayers(pieces, frame, layers);
    if (frame.wireframe && pieces.length > 0) this.#drawWireframe(pieces, frame);
    return layers;
  }

  /** Waits until all is drawn, by reading a pixel. The page would otherwise wait as it shows the picture. */
  finish(): void {
    const gl = this.#gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
}
