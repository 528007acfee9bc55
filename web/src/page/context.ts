// A WebGL 2 context, with what the players that draw through it have in common.

import type { GlTarget } from "../engine/gl-imports.js";

const vertexShader = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }`;

// Additive particles have colour but no alpha, and WebGL leaves undefined how a page composites
// that. So each pixel gets the smallest alpha that is valid for its colour, as in the PNG files of
// `mote render --transparent`.
const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D picture;
uniform vec2 corner;
out vec4 result;
void main() {
  vec4 c = texelFetch(picture, ivec2(gl_FragCoord.xy - corner), 0);
  result = vec4(c.rgb, max(max(c.r, c.g), max(c.b, c.a)));
}`;

/** In pixels from the bottom left. */
export type Region = readonly [x: number, y: number, width: number, height: number];

interface Layer {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
}

export class Context implements GlTarget {
  readonly gl: WebGL2RenderingContext;
  framebuffer: WebGLFramebuffer | null = null;
  viewport: readonly [number, number] = [1, 1];
  readonly #programs = new Map<string, WebGLProgram>();
  #layer: Layer | undefined;
  #corner: WebGLUniformLocation | null | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) {
      throw new Error(
        "mote needs WebGL 2. This browser lacks it or has it turned off, " +
          "or the canvas already has a context of another kind.",
      );
    }
    this.gl = gl;
  }

  program(vertex: string, fragment: string): WebGLProgram {
    const { gl } = this;
    const known = this.#programs.get(vertex + fragment);
    if (known) return known;
    const program = gl.createProgram();
    const attach = (stage: number, text: string) => {
      const shader = gl.createShader(stage);
      if (!shader) return;
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    };
    attach(gl.VERTEX_SHADER, vertex);
    attach(gl.FRAGMENT_SHADER, fragment);
    gl.linkProgram(program);
    this.#programs.set(vertex + fragment, program);
    return program;
  }

  /** Calls `render`, whose picture replaces a region of the canvas. */
  draw([x, y, width, height]: Region, opaque: boolean, render: () => void): void {
    const { gl } = this;
    const direct = opaque && x === 0 && y === 0;
    const layer = direct ? undefined : this.#layerFor(width, height);
    this.viewport = [width, height];
    gl.disable(gl.DITHER);
    gl.viewport(0, 0, width, height);
    this.#bind(layer);
    render();
    if (!layer || gl.isContextLost()) return;

    const program = this.program(vertexShader, fragmentShader);
    this.#bind(undefined);
    gl.viewport(x, y, width, height);
    gl.useProgram(program);
    gl.uniform2f((this.#corner ??= gl.getUniformLocation(program, "corner")), x, y);
    gl.bindTexture(gl.TEXTURE_2D, layer.texture);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.useProgram(null);
  }

  /** The context can still be used afterwards. */
  deleteObjects(): void {
    this.#deleteLayer();
    for (const program of this.#programs.values()) this.gl.deleteProgram(program);
    this.#programs.clear();
    this.#corner = this.framebuffer = null;
  }

  #bind(layer: Layer | undefined): void {
    this.framebuffer = layer?.framebuffer ?? null;
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  #layerFor(minWidth: number, minHeight: number): Layer {
    const { gl } = this;
    const { TEXTURE_2D, FRAMEBUFFER } = gl;
    const width = Math.max(minWidth, this.#layer?.width ?? 0);
    const height = Math.max(minHeight, this.#layer?.height ?? 0);
    if (this.#layer?.width === width && this.#layer.height === height) return this.#layer;
    this.#deleteLayer();
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(TEXTURE_2D, texture);
    gl.texStorage2D(TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.bindTexture(TEXTURE_2D, null);
    gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
    return (this.#layer = { texture, framebuffer, width, height });
  }

  #deleteLayer(): void {
    this.gl.deleteFramebuffer(this.#layer?.framebuffer ?? null);
    this.gl.deleteTexture(this.#layer?.texture ?? null);
    this.#layer = undefined;
  }
}
