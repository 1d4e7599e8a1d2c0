/** Compiles shaders, and keeps them for when a hidden layer is shown again. */

const KEPT_PROGRAMS = 64;

export class Programs {
  readonly #gl: WebGL2RenderingContext;
  /** By fragment shader. All have the same vertex shader. */
  readonly #linked = new Map<string, WebGLProgram>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  get(vertexShader: string, fragmentShader: string): WebGLProgram {
    const program = this.#linked.get(fragmentShader) ?? this.#link(vertexShader, fragmentShader);
    this.#linked.set(fragmentShader, program);
    return program;
  }

  /** Deletes the oldest programs while there are too many, but none of those in use. */
  prune(inUse: string[]): void {
    for (const [source, program] of this.#linked) {
      if (this.#linked.size <= KEPT_PROGRAMS) return;
      if (inUse.includes(source)) continue;
      this.#gl.deleteProgram(program);
      this.#linked.delete(source);
    }
  }

  /** Gives no shader if the context is lost. */
  #compile(type: GLenum, source: string): WebGLShader[] {
    const shader = this.#gl.createShader(type);
    if (!shader) return [];
    this.#gl.shaderSource(shader, source);
    this.#gl.compileShader(shader);
    return [shader];
  }

  #link(vertexShader: string, fragmentShader: string): WebGLProgram {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [
      ...this.#compile(gl.VERTEX_SHADER, vertexShader),
      ...this.#compile(gl.FRAGMENT_SHADER, fragmentShader),
    ];
    for (const shader of shaders) gl.attachShader(program, shader);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const compilerLog = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
      throw new Error(
        `The graphics driver refused a shader: ${compilerLog || gl.getProgramInfoLog(program)}`,
      );
    }
    for (const shader of shaders) gl.deleteShader(shader);
    return program;
  }
}
