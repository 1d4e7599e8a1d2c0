/**
 * What a frame is drawn on before it goes to the canvas, whose own depths are too coarse for a scene.
 *
 * A depth here is the near plane's distance over the point's, and is a float. So it is as exact a kilometre
 * away, for that distance, as it is at a centimetre.
 */

const SAMPLES = 4;

interface ClipControl {
  LOWER_LEFT_EXT: GLenum;
  ZERO_TO_ONE_EXT: GLenum;
  clipControlEXT(origin: GLenum, depth: GLenum): void;
}

export class Target {
  readonly #gl: WebGL2RenderingContext;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #colour: WebGLRenderbuffer;
  readonly #depth: WebGLRenderbuffer;
  #width = 0;
  #height = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    this.#colour = gl.createRenderbuffer();
    this.#depth = gl.createRenderbuffer();
    // Without this, depths are moved to between 0.5 and 1, and are no finer than the canvas's.
    const control: ClipControl | null = gl.getExtension("EXT_clip_control");
    control?.clipControlEXT(control.LOWER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
    gl.clearDepth(0);
    gl.depthFunc(gl.GEQUAL);
    gl.polygonOffset(-1, -1);
  }

  bind(): void {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, width, height);
    if (width === this.#width && height === this.#height) return;
    this.#width = width;
    this.#height = height;
    this.#allocate(this.#colour, gl.RGBA8, gl.COLOR_ATTACHMENT0);
    this.#allocate(this.#depth, gl.DEPTH_COMPONENT32F, gl.DEPTH_ATTACHMENT);
  }

  /** Copies it to the canvas, which it leaves bound. */
  resolve(): void {
    const gl = this.#gl;
    const whole = [0, 0, this.#width, this.#height] as const;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(...whole, ...whole, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  #allocate(buffer: WebGLRenderbuffer, format: GLenum, attachment: GLenum): void {
    const gl = this.#gl;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, this.#width, this.#height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
}
