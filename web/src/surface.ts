// Manages a canvas's WebGL context: creating it, compositing over the page, and releasing it.

import type { Pixels } from "./engine.js";
import type { GlTarget } from "./gl-imports.js";

const vertexShader = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }`;

// Additive particles have colour but no alpha, and WebGL leaves undefined how a page composites
// that. So each pixel gets the smallest alpha that is valid for its colour, as in the PNG files of
// `mote render --transparent`.
const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D picture;
out vec4 result;
void main() {
  vec4 c = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
  result = vec4(c.rgb, max(max(c.r, c.g), max(c.b, c.a)));
}`;

/** A texture and its framebuffer, to draw on or read from. */
interface RenderTarget {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
}

/** For each canvas whose context was released, a function that restores it. */
const restorers = new WeakMap<HTMLCanvasElement, () => Promise<unknown>>();

function nextEvent(canvas: HTMLCanvasElement, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event) => {
      event.preventDefault(); // or a lost context can never be restored
      setTimeout(resolve); // after the browser has seen preventDefault()
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

export class Surface implements GlTarget {
  readonly gl: WebGL2RenderingContext;
  framebuffer: WebGLFramebuffer | null = null;
  readonly #canvas: HTMLCanvasElement;
  #target: RenderTarget | undefined;
  #program: WebGLProgram | undefined;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) {
      throw new Error(
        "mote needs WebGL 2. This browser lacks it or has it turned off, " +
          "or the canvas already has a context of another kind.",
      );
    }
    if (gl.isContextLost() && !restorers.has(canvas)) {
      throw new Error("mote: this canvas has lost its WebGL context; mount on a new one");
    }
    this.gl = gl;
    this.#canvas = canvas;
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Restores a context that an earlier player released. */
  async restore(): Promise<void> {
    await restorers.get(this.#canvas)?.();
  }

  /** Calls `render`, which replaces the picture. */
  draw(opaque: boolean, render: () => void): void {
    const { gl } = this;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    if (opaque || this.#target?.width !== width || this.#target.height !== height) {
      this.#deleteTarget(this.#target);
      this.#target = opaque ? undefined : this.#createTarget(width, height);
    }
    gl.disable(gl.DITHER);
    gl.viewport(0, 0, width, height);
    this.#bind(this.#target);
    render();
    if (!this.#target || this.lost) return;

    this.#bind(undefined);
    gl.useProgram((this.#program ??= this.#link()));
    gl.bindTexture(gl.TEXTURE_2D, this.#target.texture);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.useProgram(null);
  }

  /** Reads the exact pixels. A 2D canvas cannot, because it premultiplies them. */
  readPixels(bitmap: ImageBitmap): Pixels {
    const { gl } = this;
    const { width, height } = bitmap;
    if (this.lost) throw new Error("cannot be decoded while the WebGL context is lost");
    const maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(width, height) > maxSize) {
      throw new Error(`is ${width} x ${height} pixels; this browser's limit is ${maxSize} a side`);
    }
    const rgba = new Uint8Array(4 * width * height);
    const target = this.#createTarget(width, height, bitmap);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    this.#deleteTarget(target);
    return { width, height, rgba };
  }

  /** Deletes the GL objects. The surface can still be used afterwards. */
  deleteObjects(): void {
    this.#deleteTarget(this.#target);
    this.gl.deleteProgram(this.#program ?? null);
    this.#target = this.#program = undefined;
    this.framebuffer = null;
  }

  /**
   * A page may have only a few contexts, and this one would count until it is garbage collected.
   */
  releaseContext(): void {
    const canvas = this.#canvas;
    const extension = this.gl.getExtension("WEBGL_lose_context");
    if (!extension) return;
    const lost = nextEvent(canvas, "webglcontextlost");
    let restored: Promise<unknown> | undefined;
    const restore = () => {
      extension.restoreContext();
      return nextEvent(canvas, "webglcontextrestored");
    };
    restorers.set(canvas, () => (restored ??= lost.then(restore)));
    extension.loseContext();
  }

  #bind(target: RenderTarget | undefined): void {
    this.framebuffer = target?.framebuffer ?? null;
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  /** Leaves the new framebuffer bound. */
  #createTarget(width: number, height: number, bitmap?: ImageBitmap): RenderTarget {
    const { gl } = this;
    const { TEXTURE_2D, FRAMEBUFFER } = gl;
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(TEXTURE_2D, texture);
    gl.texStorage2D(TEXTURE_2D, 1, gl.RGBA8, width, height);
    if (bitmap) gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindTexture(TEXTURE_2D, null);
    gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
    return { texture, framebuffer, width, height };
  }

  #deleteTarget(target: RenderTarget | undefined): void {
    if (!target) return;
    this.gl.deleteFramebuffer(target.framebuffer);
    this.gl.deleteTexture(target.texture);
  }

  #link(): WebGLProgram {
    const { gl } = this;
    const program = gl.createProgram();
    const attach = (stage: number, text: string) => {
      const shader = gl.createShader(stage);
      if (!shader) return;
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    };
    attach(gl.VERTEX_SHADER, vertexShader);
    attach(gl.FRAGMENT_SHADER, fragmentShader);
    gl.linkProgram(program);
    return program;
  }
}
