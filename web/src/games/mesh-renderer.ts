// Draws meshes in a WebGL 1 or 2 context that belongs to a game. It leaves the program, the array
// buffer and the blending changed, and no vertex array bound.

import { vertexBytes } from "../world/records.js";
import { fragmentShader, vertexShader } from "./shaders.js";
import { type Frame, spareIndices, type ToClip } from "./stage.js";

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

interface VertexArray {
  bind(bound: boolean): void;
  destroy(): void;
}

function createVertexArray(gl: Gl): VertexArray {
  const extension = gl.getExtension("OES_vertex_array_object");
  if (extension) {
    const array = extension.createVertexArrayOES();
    return {
      bind: (bound) => extension.bindVertexArrayOES(bound ? array : null),
      destroy: () => extension.deleteVertexArrayOES(array),
    };
  }
  if (!("createVertexArray" in gl)) throw new Error("mote needs OES_vertex_array_object");
  const array = gl.createVertexArray();
  return {
    bind: (bound) => gl.bindVertexArray(bound ? array : null),
    destroy: () => gl.deleteVertexArray(array),
  };
}

const attributes = [
  ["aPosition", 2, "FLOAT", 0],
  ["aColor", 4, "UNSIGNED_BYTE", 8],
  ["aUV", 2, "FLOAT", 12],
] as const;

function link(gl: Gl): WebGLProgram {
  const program = gl.createProgram();
  const stages = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER];
  [vertexShader, fragmentShader].forEach((text, i) => {
    const shader = gl.createShader(stages[i] ?? 0);
    if (!shader) return;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  });
  attributes.forEach(([name], i) => gl.bindAttribLocation(program, i, name));
  gl.linkProgram(program);
  return program;
}

export class MeshRenderer {
  readonly #gl: Gl;
  readonly #program: WebGLProgram;
  readonly #uniforms: (WebGLUniformLocation | null)[];
  readonly #array: VertexArray;
  readonly #vertices: WebGLBuffer;
  readonly #indices: WebGLBuffer;
  readonly #atlas: WebGLTexture;
  #indexCapacity = 0;
  #atlasVersion = 0n;

  constructor(gl: Gl) {
    this.#gl = gl;
    gl.getExtension("OES_element_index_uint");
    const program = (this.#program = link(gl));
    this.#uniforms = ["uMatrix", "uTint", "uAtlas"].map((u) => gl.getUniformLocation(program, u));
    this.#atlas = gl.createTexture();
    (this.#array = createVertexArray(gl)).bind(true);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices = gl.createBuffer()));
    attributes.forEach(([, size, type, offset], i) => {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, size, gl[type], type !== "FLOAT", vertexBytes, offset);
    });
    this.#array.bind(false);
  }

  /** `tint` is premultiplied. */
  draw({ mesh, texture }: Frame, { a, b, c, d, tx, ty }: ToClip, tint: number[]): void {
    const gl = this.#gl;
    const [matrixAt = null, tintAt = null, atlasAt = null] = this.#uniforms;
    const unit = (gl.getParameter(gl.ACTIVE_TEXTURE) as number) - gl.TEXTURE0;
    const before = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    gl.bindTexture(gl.TEXTURE_2D, this.#atlas);
    if (!("version" in texture) || texture.version !== this.#atlasVersion) this.#upload(texture);
    gl.useProgram(this.#program);
    gl.uniformMatrix3fv(matrixAt, false, [a, b, 0, c, d, 0, tx, ty, 1]);
    gl.uniform4fv(tintAt, tint);
    gl.uniform1i(atlasAt, unit);
    this.#array.bind(true);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    if (mesh.indices.length > this.#indexCapacity) {
      const indices = spareIndices(mesh.indices);
      this.#indexCapacity = indices.length;
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
      gl.bufferData(gl.ARRAY_BUFFER, 2 * mesh.vertices.length, gl.DYNAMIC_DRAW);
    }
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, mesh.vertices);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    for (const { first, count, blend } of mesh.batches) {
      const source = blend === "multiply" ? gl.DST_COLOR : gl.ONE;
      const destination = blend === "screen" ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
      gl.blendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first);
    }
    this.#array.bind(false);
    gl.bindTexture(gl.TEXTURE_2D, before);
  }

  destroy(): void {
    const gl = this.#gl;
    this.#array.destroy();
    gl.deleteBuffer(this.#vertices);
    gl.deleteBuffer(this.#indices);
    gl.deleteTexture(this.#atlas);
    gl.deleteProgram(this.#program);
  }

  #upload(texture: Frame["texture"]): void {
    const gl = this.#gl;
    const { TEXTURE_2D, RGBA, UNSIGNED_BYTE, UNPACK_FLIP_Y_WEBGL, UNPACK_PREMULTIPLY_ALPHA_WEBGL } =
      gl;
    const isAtlas = "version" in texture;
    const flip = gl.getParameter(UNPACK_FLIP_Y_WEBGL) as boolean;
    const premultiply = gl.getParameter(UNPACK_PREMULTIPLY_ALPHA_WEBGL) as boolean;
    gl.pixelStorei(UNPACK_FLIP_Y_WEBGL, false);
    // For a canvas, this means that its premultiplied pixels are left as they are.
    gl.pixelStorei(UNPACK_PREMULTIPLY_ALPHA_WEBGL, !isAtlas);
    if (isAtlas) {
      const { width, height, pixels } = texture;
      gl.texImage2D(TEXTURE_2D, 0, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
    } else {
      gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, texture);
    }
    gl.pixelStorei(UNPACK_FLIP_Y_WEBGL, flip);
    gl.pixelStorei(UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.#atlasVersion = isAtlas ? texture.version : 0n;
  }
}
