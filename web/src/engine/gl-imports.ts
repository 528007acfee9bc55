// Implements the OpenGL ES functions of src/render/gl/api.hpp with WebGL 2.

import type { Imports } from "./engine.js";
import type { Heap } from "./heap.js";

export interface GlTarget {
  readonly gl: WebGL2RenderingContext;
  /** The framebuffer that is bound when the renderer asks for the default one. */
  readonly framebuffer: WebGLFramebuffer | null;
  readonly viewport: readonly [width: number, height: number];
  /** The program of these sources. The renderers of one context share it, and never delete it. */
  program(vertex: string, fragment: string): WebGLProgram;
}

/** The extensions that give the afterimage more than 8 bits per channel. */
const wantedExtensions = [
  "EXT_texture_norm16",
  "EXT_color_buffer_float",
  "EXT_color_buffer_half_float",
];

/** These take only numbers, with the same meaning in OpenGL ES and WebGL. */
const passThroughFunctions = [
  "ActiveTexture",
  "BlendEquationSeparate",
  "BlendFuncSeparate",
  "BlitFramebuffer",
  "CheckFramebufferStatus",
  "ColorMask",
  "Disable",
  "DrawArraysInstanced",
  "Enable",
  "EnableVertexAttribArray",
  "PixelStorei",
  "TexParameteri",
  "VertexAttribDivisor",
  "VertexAttribPointer",
  "Viewport",
] as const;

const NUM_EXTENSIONS = 0x821d;

/**
 * The renderer queries the GL state on every call, to restore it afterwards. A WebGL query can
 * stall until the GPU has caught up. Nothing else leaves this context changed, so the answer is
 * always the initial state, which is 0 unless it is listed here.
 */
function initialState({ gl, viewport }: GlTarget, name: number): number[] {
  switch (name) {
    case gl.VIEWPORT:
      return [0, 0, ...viewport];
    case gl.ACTIVE_TEXTURE:
      return [gl.TEXTURE0];
    case gl.BLEND_SRC_RGB:
    case gl.BLEND_SRC_ALPHA:
      return [gl.ONE];
    case gl.BLEND_EQUATION_RGB:
    case gl.BLEND_EQUATION_ALPHA:
      return [gl.FUNC_ADD];
    case gl.UNPACK_ALIGNMENT:
      return [4];
    case gl.MAX_TEXTURE_SIZE:
      return [gl.getParameter(name) as number];
    case NUM_EXTENSIONS:
      return [wantedExtensions.length];
    default:
      return [0];
  }
}

/** For one renderer. */
export function glImports(target: GlTarget, heap: Heap): Imports {
  const { gl } = target;
  const objects = new Map<number, object | null>();
  let lastId = 0;
  const register = (object: object | null) => {
    objects.set(++lastId, object);
    return lastId;
  };
  /** Returns null for 0, which WebGL accepts wherever OpenGL accepts 0. */
  const lookUp = (id: number) => (objects.get(id) ?? null) as never;
  const unregister = (id: number) => {
    const object = lookUp(id);
    objects.delete(id);
    return object;
  };
  const generate = (create: () => object | null) => (count: number, to: number) => {
    for (let i = 0; i < count; i++) heap.setInts(to + 4 * i, [register(create())]);
  };
  const remove = (destroy: (object: never) => void) => (count: number, from: number) => {
    for (const id of heap.ints(from, count)) destroy(unregister(id));
  };
  // Until a program is linked, it and its shaders are lists of sources.
  const sources = (id: number) => lookUp(id) as string[];
  const ignore = () => 0;

  const imports: Imports = {
    AttachShader: (program, shader) => sources(program).push(...sources(shader)),
    BindBuffer: (bindTarget, id) => gl.bindBuffer(bindTarget, lookUp(id)),
    BindFramebuffer: (bindTarget, id) =>
      gl.bindFramebuffer(bindTarget, id ? lookUp(id) : target.framebuffer),
    BindSampler: (unit, id) => gl.bindSampler(unit, lookUp(id)),
    BindTexture: (bindTarget, id) => gl.bindTexture(bindTarget, lookUp(id)),
    BindVertexArray: (id) => gl.bindVertexArray(lookUp(id)),
    BufferData: (bindTarget, size, from, usage) =>
      from
        ? gl.bufferData(bindTarget, new Uint8Array(heap.buffer, from, size), usage)
        : gl.bufferData(bindTarget, size, usage),
    BufferSubData: (bindTarget, offset, size, from) =>
      gl.bufferSubData(bindTarget, offset, new Uint8Array(heap.buffer, from, size)),
    ClearBufferfv: (buffer, index, from) =>
      gl.clearBufferfv(buffer, index, new Float32Array(heap.buffer, from, 4)),
    CompileShader: ignore,
    CreateProgram: () => register([]),
    CreateShader: () => register([]),
    DeleteBuffers: remove((buffer) => gl.deleteBuffer(buffer)),
    DeleteFramebuffers: remove((framebuffer) => gl.deleteFramebuffer(framebuffer)),
    DeleteProgram: unregister,
    DeleteShader: unregister,
    DeleteTextures: remove((texture) => gl.deleteTexture(texture)),
    DeleteVertexArrays: remove((array) => gl.deleteVertexArray(array)),
    FramebufferTexture2D: (bindTarget, attachment, textureTarget, id, level) =>
      gl.framebufferTexture2D(bindTarget, attachment, textureTarget, lookUp(id), level),
    GenBuffers: generate(() => gl.createBuffer()),
    GenFramebuffers: generate(() => gl.createFramebuffer()),
    GenTextures: generate(() => gl.createTexture()),
    GenVertexArrays: generate(() => gl.createVertexArray()),
    GetBooleanv: (_colorMask, to) => new Uint8Array(heap.buffer, to, 4).fill(1),
    GetIntegerv: (what, to) => heap.setInts(to, initialState(target, what)),
    GetProgramInfoLog: (id, capacity, _, to) =>
      heap.setCString(to, capacity, gl.getProgramInfoLog(lookUp(id)) ?? ""),
    GetProgramiv: (id, what, to) =>
      heap.setInts(to, [Number(gl.getProgramParameter(lookUp(id), what))]),
    GetShaderInfoLog: ignore,
    GetStringi: (_extensions, index) => {
      const extension = wantedExtensions[index] ?? "";
      return heap.copy(gl.getExtension(extension) ? extension : "");
    },
    GetUniformLocation: (id, text) =>
      register(gl.getUniformLocation(lookUp(id), heap.cString(text))),
    IsEnabled: ignore,
    LinkProgram: (id) => {
      const [vertex = "", fragment = ""] = sources(id);
      objects.set(id, target.program(vertex, fragment));
    },
    ShaderSource: (id, count, parts) =>
      sources(id).push(Array.from(heap.ints(parts, count), (part) => heap.cString(part)).join("")),
    TexImage2D: (bindTarget, level, internalFormat, width, height, border, format, type, from) => {
      const Texels = type === gl.INT ? Int32Array : Uint8Array;
      const texels = from ? new Texels(heap.buffer, from, 4 * width * height) : null;
      gl.texImage2D(bindTarget, level, internalFormat, width, height, border, format, type, texels);
    },
    TexSubImage2D: (bindTarget, level, x, y, width, height, format, type, from) => {
      const texels = new Uint8Array(heap.buffer, from, 4 * width * height);
      gl.texSubImage2D(bindTarget, level, x, y, width, height, format, type, texels);
    },
    Uniform1i: (id, value) => gl.uniform1i(lookUp(id), value),
    Uniform4f: (id, x, y, z, w) => gl.uniform4f(lookUp(id), x, y, z, w),
    UseProgram: (id) => gl.useProgram(lookUp(id)),
  };
  for (const entry of passThroughFunctions) {
    const method = (entry.charAt(0).toLowerCase() + entry.slice(1)) as Uncapitalize<typeof entry>;
    imports[entry] = (gl[method] as (...numbers: number[]) => unknown).bind(gl);
  }
  return imports;
}
