/** Compiles shaders, and keeps them for the next model or for when a hidden layer is shown again. */

import { entryOf } from "../shared/collections";

/** Beside those in use. */
const KEPT_PROGRAMS = 64;

/** The binding of each uniform block that a shader may have. */
export const BLOCKS = { Lattice: 0, Stage: 1 };

export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #shaders: WebGLShader[] = [];
  readonly #locations = new Map<string, WebGLUniformLocation | null>();
  #isReady = false;

  /** Only starts the work, so that a driver can do several at once. */
  constructor(gl: WebGL2RenderingContext, vertexShader: string, fragmentShader: string) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    this.#compile(gl.VERTEX_SHADER, vertexShader);
    this.#compile(gl.FRAGMENT_SHADER, fragmentShader);
    gl.linkProgram(this.#program);
  }

  use(): void {
    if (!this.#isReady) this.#finish();
    this.#gl.useProgram(this.#program);
  }

  /** Where `u_name` is. */
  uniform(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name))
      this.#locations.set(name, this.#gl.getUniformLocation(this.#program, `u_${name}`));
    return this.#locations.get(name) ?? null;
  }

  delete(): void {
    for (const shader of this.#shaders) this.#gl.deleteShader(shader);
    this.#gl.deleteProgram(this.#program);
  }

  #compile(type: GLenum, source: string): void {
    const shader = this.#gl.createShader(type);
    // A lost context gives none.
    if (!shader) return;
    this.#gl.shaderSource(shader, source);
    this.#gl.compileShader(shader);
    this.#gl.attachShader(this.#program, shader);
    this.#shaders.push(shader);
  }

  #finish(): void {
    const gl = this.#gl;
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const compilerLog = this.#shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
      const log = compilerLog || gl.getProgramInfoLog(this.#program);
      throw new Error(`The graphics driver refused a shader: ${log}`);
    }
    for (const [name, binding] of Object.entries(BLOCKS)) {
      const block = gl.getUniformBlockIndex(this.#program, name);
      if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(this.#program, block, binding);
    }
    this.#isReady = true;
  }
}

export class Programs {
  readonly #gl: WebGL2RenderingContext;
  /** By their sources. The one that was asked for last is last. */
  readonly #programs = new Map<string, Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  get(vertexShader: string, fragmentShader: string): Program {
    const sources = vertexShader + fragmentShader;
    const make = (): Program => new Program(this.#gl, vertexShader, fragmentShader);
    const program = entryOf(this.#programs, sources, make);
    this.#programs.delete(sources);
    this.#programs.set(sources, program);
    return program;
  }

  /** Deletes the oldest while there are too many beside the `inUse` that were asked for last. */
  prune(inUse: number): void {
    for (const [sources, program] of this.#programs) {
      if (this.#programs.size <= inUse + KEPT_PROGRAMS) return;
      program.delete();
      this.#programs.delete(sources);
    }
  }
}
