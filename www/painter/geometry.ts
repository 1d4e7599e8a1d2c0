/** A model's buffers on the GPU. All the nodes that share a mesh are drawn at once, as instances. */

import type { Mesh, MeshPart, Morphed } from "#core";
import { groupBy } from "../shared/collections";
import { INSTANCE_FLOATS, isMirrored, isVisible, OPACITY_AT, ROW_FLOATS } from "../shared/instances";
import type { Frame } from "../shared/painting";

/** The vertex shader's attribute locations. The position, the normal and the facet are the first three. */
const FIRST_MAP = 3;
const MORPHED = 11;
const FIRST_ROW = 12;
const OPACITY = 15;

const ROWS = [0, 1, 2];
const INDEX_BYTES = 4;
const FLOAT_BYTES = 4;
const VECTOR_BYTES = 3 * FLOAT_BYTES;

/** What one mesh draws with one surface, and the nodes that have that mesh. */
interface Primitive {
  part: MeshPart;
  nodes: number[];
}

/** Instances of a primitive that wind the same way, as a stretch of the frame's. */
export interface Batch {
  part: MeshPart;
  isMirrored: boolean;
  first: number;
  count: number;
}

function primitivesOf(parts: MeshPart[]): Primitive[] {
  const keyOf = ({ surface, triangles, lines, points }: MeshPart) =>
    [surface, triangles, lines, points].join();
  return [...groupBy(parts, keyOf).values()].map((alike) => ({
    part: alike[0] as MeshPart,
    nodes: alike.map(({ layer }) => layer),
  }));
}

export class Geometry {
  readonly #gl: WebGL2RenderingContext;
  readonly #vertices: WebGLVertexArrayObject;
  readonly #buffers: WebGLBuffer[] = [];
  readonly #primitives: Primitive[];
  readonly #normals: WebGLBuffer;
  readonly #instances: WebGLBuffer;
  /** Room for an instance of every part. */
  readonly #staged: Float32Array;
  /** Textures stay on the unmorphed positions, so a mesh that morphs needs both. */
  readonly #morphed: WebGLBuffer | undefined;

  constructor(gl: WebGL2RenderingContext, mesh: Mesh, morphs: boolean) {
    this.#gl = gl;
    this.#primitives = primitivesOf(mesh.parts);
    this.#vertices = gl.createVertexArray();
    gl.bindVertexArray(this.#vertices);
    this.#upload(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
    this.#addArray(0, mesh.positions, 3);
    this.#morphed = morphs ? this.#upload(gl.ARRAY_BUFFER, mesh.positions) : undefined;
    this.#point(MORPHED, 3);
    this.#normals = this.#addArray(1, mesh.normals, 3);
    this.#addArray(2, mesh.facets, 3);
    for (const [slot, map] of mesh.maps.entries()) this.#addArray(FIRST_MAP + slot, map, 4);

    this.#staged = new Float32Array(mesh.parts.length * INSTANCE_FLOATS);
    this.#instances = this.#upload(gl.ARRAY_BUFFER, this.#staged);
    for (let location = FIRST_ROW; location <= OPACITY; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
    }
    this.#pointAtInstance(0);
    gl.bindVertexArray(null);
  }

  delete(): void {
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
    this.#gl.deleteVertexArray(this.#vertices);
  }

  morph({ firstVertex, positions, normals }: Morphed): void {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#morphed ?? null);
    gl.bufferSubData(gl.ARRAY_BUFFER, firstVertex * VECTOR_BYTES, positions);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#normals);
    gl.bufferSubData(gl.ARRAY_BUFFER, firstVertex * VECTOR_BYTES, normals);
  }

  /** Uploads the instances that a frame shows. */
  place({ instances, hiddenLayers, hiddenSurfaces }: Frame): Batch[] {
    const hiddenNodes = new Set(hiddenLayers);
    const leftOut = new Set(hiddenSurfaces);
    const batches: Batch[] = [];
    let staged = 0;
    for (const { part, nodes } of this.#primitives) {
      if (leftOut.has(part.surface)) continue;
      const shown = nodes.filter((node) => !hiddenNodes.has(node) && isVisible(instances, node));
      for (const [mirrors, alike] of groupBy(shown, (node) => isMirrored(instances, node))) {
        batches.push({ part, isMirrored: mirrors, first: staged, count: alike.length });
        for (const node of alike) {
          const instance = instances.subarray(node * INSTANCE_FLOATS, (node + 1) * INSTANCE_FLOATS);
          this.#staged.set(instance, staged++ * INSTANCE_FLOATS);
        }
      }
    }
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    gl.bufferData(gl.ARRAY_BUFFER, this.#staged, gl.DYNAMIC_DRAW);
    return batches;
  }

  /** Makes a batch the one that `draw` draws. */
  select({ first, isMirrored }: Batch): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertices);
    gl.frontFace(isMirrored ? gl.CCW : gl.CW);
    this.#pointAtInstance(first);
  }

  draw(mode: GLenum, [start, length]: [number, number], { count }: Batch): void {
    const gl = this.#gl;
    if (length > 0) gl.drawElementsInstanced(mode, length, gl.UNSIGNED_INT, start * INDEX_BYTES, count);
  }

  /** WebGL2 always starts at the first instance, so the arrays have to start at this one. */
  #pointAtInstance(first: number): void {
    const gl = this.#gl;
    const stride = INSTANCE_FLOATS * FLOAT_BYTES;
    const point = (location: number, size: number, at: number): void =>
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, first * stride + at * FLOAT_BYTES);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    for (const row of ROWS) point(FIRST_ROW + row, ROW_FLOATS, row * ROW_FLOATS);
    point(OPACITY, 1, OPACITY_AT);
  }

  /** It stays bound. */
  #upload(target: GLenum, data: Float32Array | Uint32Array): WebGLBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    this.#buffers.push(buffer);
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
  }

  #addArray(location: number, values: Float32Array, size: number): WebGLBuffer {
    const buffer = this.#upload(this.#gl.ARRAY_BUFFER, values);
    if (values.length > 0) this.#point(location, size);
    return buffer;
  }

  /** Gives an attribute the buffer that is bound. */
  #point(location: number, size: number): void {
    this.#gl.enableVertexAttribArray(location);
    this.#gl.vertexAttribPointer(location, size, this.#gl.FLOAT, false, 0, 0);
  }
}
