// A canvas's WebGL context: getting it, drawing on it so that the page shows through, giving it up.

import type { Pixels } from "./engine.js";
import type { GlTarget } from "./gl-imports.js";

const vertexShader = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }`;

// Added light has colour and no alpha, and WebGL leaves open how a page shows that. So it gets the
// least alpha that can hold its colour, as in the PNG files of `mote render --transparent`.
const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D picture;
out vec4 result;
void main() {
  vec4 c = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
  result = vec4(c.rgb, max(max(c.r, c.g), max(c.b, c.a)));
}`;

/** A texture to draw on, or to read from. */
interface Sheet {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
}

/** For each canvas whose context was given up, a way to get it back. */
const revivals = new WeakMap<HTMLCanvasElement, () => Promise<unknown>>();

function next(canvas: HTMLCanvasElement, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event) => {
      event.preventDefault(); // or a lost context can never be restored
      setTimeout(resolve); // once the browser has taken note of that
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

export class Surface implements GlTarget {
  readonly gl: WebGL2RenderingContext;
  framebuffer: WebGLFramebuffer | null = null;
  readonly #canvas: HTMLCanvasElement;
  #sheet: Sheet | undefined;
  #program: WebGLProgram | undefined;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) {
      throw new Error(
        "mote needs WebGL 2. This browser lacks it or has it turned off, " +
          "or the canvas already has a context of another kind.",
      );
    }
    if (gl.isContextLost() && !revivals.has(canvas)) {
      throw new Error("mote: this canvas has lost its WebGL context; mount on a new one");
    }
    this.gl = gl;
    this.#canvas = canvas;
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Gets back a context that an earlier player gave up. */
  async revive(): Promise<void> {
    await revivals.get(this.#canvas)?.();
  }

  /** Calls `paint`, which replaces the picture. */
  draw(opaque: boolean, paint: () => void): void {
    const { gl } = this;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    if (opaque || this.#sheet?.width !== width || this.#sheet.height !== height) {
      this.#discard(this.#sheet);
      this.#sheet = opaque ? undefined : this.#makeSheet(width, height);
    }
    gl.disable(gl.DITHER);
    gl.viewport(0, 0, width, height);
    this.#aim(this.#sheet);
    paint();
    if (!this.#sheet || this.lost) return;

    this.#aim(undefined);
    gl.useProgram((this.#program ??= this.#link()));
    gl.bindTexture(gl.TEXTURE_2D, this.#sheet.texture);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.useProgram(null);
  }

  /** Exactly, which a 2D canvas would not give, since it premultiplies. */
  pixelsOf(bitmap: ImageBitmap): Pixels {
    const { gl } = this;
    const { width, height } = bitmap;
    if (this.lost) throw new Error("cannot be decoded while the WebGL context is lost");
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(width, height) > most) {
      throw new Error(`is ${width} x ${height} pixels; this browser's limit is ${most} a side`);
    }
    const rgba = new Uint8Array(4 * width * height);
    const sheet = this.#makeSheet(width, height, bitmap);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    this.#discard(sheet);
    return { width, height, rgba };
  }

  /** Deletes what it has made. It can still be used. */
  empty(): void {
    this.#discard(this.#sheet);
    this.gl.deleteProgram(this.#program ?? null);
    this.#sheet = this.#program = undefined;
    this.framebuffer = null;
  }

  /** A page may have only so many contexts, and this one would count until it is collected. */
  giveUp(): void {
    const canvas = this.#canvas;
    const extension = this.gl.getExtension("WEBGL_lose_context");
    if (!extension) return;
    const lost = next(canvas, "webglcontextlost");
    let restored: Promise<unknown> | undefined;
    const restore = () => {
      extension.restoreContext();
      return next(canvas, "webglcontextrestored");
    };
    revivals.set(canvas, () => (restored ??= lost.then(restore)));
    extension.loseContext();
  }

  #aim(sheet: Sheet | undefined): void {
    this.framebuffer = sheet?.framebuffer ?? null;
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  /** Leaves its framebuffer bound. */
  #makeSheet(width: number, height: number, bitmap?: ImageBitmap): Sheet {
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

  #discard(sheet: Sheet | undefined): void {
    if (!sheet) return;
    this.gl.deleteFramebuffer(sheet.framebuffer);
    this.gl.deleteTexture(sheet.texture);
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
