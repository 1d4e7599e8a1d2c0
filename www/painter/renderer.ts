/** Draws a mesh with the shaders that the core wrote. It holds no rule about any format. */

import type { MaterialShading, Mesh, Morphed, Shading } from "#core";
import { keyOf } from "../shared/addresses";
import type { Frame } from "../shared/painting";
import { type Batch, Geometry } from "./geometry";
import { COUNTING_SHADER, LAYERS_UNIT, type Layers, ONE_LAYER, PEELING_SHADER, Peeler } from "./peeling";
import { BLOCKS, type Program, Programs } from "./programs";
import { Target } from "./target";
import { Textures } from "./textures";

/** The canvas only receives the finished picture. */
export const CONTEXT_OPTIONS: WebGLContextAttributes = { antialias: false, depth: false };

const POINT_SIZE = 3;
const WIREFRAME_COLOUR = [0.1, 0.75, 1, 0.85];
const RED_GREEN_BLUE = [0, 1, 2];
const FLAT_SHADER =
  "#version 300 es\nprecision mediump float;\nuniform vec4 u_colour;\nout vec4 colour;\nvoid main() { colour = u_colour; }";

/** A batch, and how it is shaded. */
interface Piece {
  batch: Batch;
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
  readonly #target: Target;
  readonly #peeler: Peeler;
  readonly #blocks: Record<keyof typeof BLOCKS, WebGLBuffer>;
  #geometry: Geometry | undefined;
  #shading: Shading | undefined;
  /** For each of the shading's fragment shaders. */
  #surfacePrograms: Program[] = [];
  /** Those that have been given the camera of the frame that is being drawn. */
  readonly #told = new Set<Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#programs = new Programs(gl);
    this.#target = new Target(gl);
    this.#peeler = new Peeler(gl);
    this.textures = new Textures(gl);
    this.#blocks = { Lattice: gl.createBuffer(), Stage: gl.createBuffer() };
  }

  clear(): void {
    this.#geometry?.delete();
    this.#geometry = undefined;
    this.textures.keepOnly(new Set());
  }

  setMesh(mesh: Mesh, morphs: boolean): void {
    this.#geometry?.delete();
    this.#geometry = new Geometry(this.#gl, mesh, morphs);
  }

  morph(meshes: Morphed[]): void {
    for (const morphed of meshes) this.#geometry?.morph(morphed);
  }

  setShading(shading: Shading): void {
    this.#shading = shading;
    this.#fillBlock("Lattice", Float32Array.from(shading.lattice));
    this.#surfacePrograms = shading.fragmentShaders.map((shader) => this.#programOf(shader));
    this.#programs.prune(this.#surfacePrograms.length);
    this.textures.keepOnly(new Set(shading.materials.flatMap(({ images }) => images.map(keyOf))));
  }

  /** Returns the layers in which it blended the see-through surfaces. */
  draw(frame: Frame): Layers {
    const gl = this.#gl;
    const pieces = this.#piecesOf(frame);
    this.#told.clear();
    this.#fillBlock("Stage", frame.stage);
    this.#reset();
    const layers = this.#findLayers(pieces, frame);

    this.#reset();
    this.#drawBackdrop(frame);
    // Where a see-through surface is solid, as a leaf on a card is, it hides what is behind like any other.
    for (const piece of pieces) if (!piece.material.onlyAdds) this.#drawPiece(piece, frame, SOLID_PASS);
    gl.depthMask(false);
    this.#drawLayers(pieces, frame, layers);
    if (frame.wireframe) this.#drawWireframe(pieces, frame);
    this.#target.resolve();
    return layers;
  }

  /** Waits until all is drawn, by reading a pixel. The page would otherwise wait as it shows the picture. */
  finish(): void {
    const gl = this.#gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  #fillBlock(name: keyof typeof BLOCKS, numbers: Float32Array): void {
    const gl = this.#gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, BLOCKS[name], this.#blocks[name]);
    gl.bufferData(gl.UNIFORM_BUFFER, numbers, gl.DYNAMIC_DRAW);
  }

  #programOf(fragmentShader: string): Program {
    return this.#programs.get(this.#shading?.vertexShader ?? "", fragmentShader);
  }

  #piecesOf(frame: Frame): Piece[] {
    const batches = this.#geometry?.place(frame) ?? [];
    return batches.flatMap((batch) => {
      const material = this.#shading?.materials[batch.part.surface];
      return material ? [{ batch, material }] : [];
    });
  }

  /** Sets the state in which solid surfaces are drawn, whatever the last pass left. */
  #reset(): void {
    const gl = this.#gl;
    for (const capability of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND, gl.POLYGON_OFFSET_FILL])
      gl.enable(capability);
    gl.disable(gl.SCISSOR_TEST);
    this.#target.bind();
    gl.depthMask(true);
    // A surface gives the light that it adds, and as alpha the share that it passes.
    gl.blendFuncSeparate(gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /** Switches to a program, and tells it what is the same throughout a frame. */
  #use(program: Program, { camera, pixelRatio }: Frame): void {
    const gl = this.#gl;
    program.use();
    if (this.#told.has(program)) return;
    this.#told.add(program);
    gl.uniform3fv(program.uniform("eye"), camera.eye);
    gl.uniform3fv(program.uniform("target"), camera.target);
    gl.uniform3fv(program.uniform("light"), camera.light);
    gl.uniform3fv(program.uniform("up"), camera.up ?? [0, 0, 0]);
    gl.uniform2fv(program.uniform("lens"), camera.lens ?? [0, 0]);
    gl.uniform1f(program.uniform("aspect"), camera.aspect);
    gl.uniform1f(program.uniform("point_size"), POINT_SIZE * pixelRatio);
    gl.uniform1i(program.uniform("layers"), LAYERS_UNIT);
  }

  #drawBackdrop(frame: Frame): void {
    const gl = this.#gl;
    gl.clearColor(...frame.background, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const shaders = this.#shading?.backdrop;
    if (!shaders) return;
    this.#use(this.#programs.get(shaders.vertexShader, shaders.fragmentShader), frame);
    gl.bindVertexArray(null);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.#reset();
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

  #drawShapes({ batch, material }: Piece): void {
    const gl = this.#gl;
    const { triangles, lines, points } = batch.part;
    this.#geometry?.select(batch);
    // Backs before fronts, which is the right order where a shell's two sides fall in one layer.
    for (const culled of material.doubleSided ? [gl.FRONT, gl.BACK] : [gl.BACK]) {
      gl.cullFace(culled);
      this.#geometry?.draw(gl.TRIANGLES, triangles, batch);
    }
    this.#geometry?.draw(gl.LINES, lines, batch);
    this.#geometry?.draw(gl.POINTS, points, batch);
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
    for (const { batch } of pieces) {
      this.#geometry?.select(batch);
      this.#geometry?.draw(gl.LINES, batch.part.edges, batch);
    }
  }
}
