// The OpenGL ES functions of src/render/gl/api.hpp, on WebGL 2.

import type { Heap } from "./heap.js";

export interface GlTarget {
  readonly gl: WebGL2RenderingContext;
  /** What the renderer takes for the default framebuffer. */
  readonly framebuffer: WebGLFramebuffer | null;
}

/** Those that give the afterimage more than 8 bits. */
const wantedExtensions = [
  "EXT_texture_norm16",
  "EXT_color_buffer_float",
  "EXT_color_buffer_half_float",
];

/** These take only numbers, and the same in both. */
const plainFunctions = [
  "ActiveTexture",
  "BlendEquationSeparate",
  "BlendFuncSeparate",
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
 * The renderer asks for the state at each call, to put it back afterward. Asking WebGL can stall
 * until the GPU has caught up. Nothing else leaves this context changed, so the answer is known: it
 * is the initial state, and 0 where it is not listed here.
 */
function stateOf(gl: WebGL2RenderingContext, name: number): number[] {
  switch (name) {
    case gl.VIEWPORT:
      return [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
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

export function glImports(target: GlTarget, heap: Heap): WebAssembly.ModuleImports {
  const { gl } = target;
  const objects = new Map<number, object | null>();
  let lastName = 0;
  const name = (object: object | null) => {
    objects.set(++lastName, object);
    return lastName;
  };
  /** Null for 0, which WebGL takes wherever OpenGL takes that. */
  const named = (id: number) => (objects.get(id) ?? null) as never;
  const forget = (id: number) => {
    const object = named(id);
    objects.delete(id);
    return object;
  };
  const generate = (create: () => object | null) => (count: number, to: number) => {
    for (let i = 0; i < count; i++) heap.setInts(to + 4 * i, [name(create())]);
  };
  const remove = (destroy: (object: never) => void) => (count: number, from: number) => {
    for (const id of heap.ints(from, count)) destroy(forget(id));
  };
  const log =
    (read: (object: never) => string | null) => (id: number, room: number, _: number, to: number) =>
      heap.setCString(to, room, read(named(id)) ?? "");

  const imports: Record<string, (...numbers: number[]) => unknown> = {
    AttachShader: (program, shader) => gl.attachShader(named(program), named(shader)),
    BindBuffer: (kind, id) => gl.bindBuffer(kind, named(id)),
    BindFramebuffer: (kind, id) => gl.bindFramebuffer(kind, id ? named(id) : target.framebuffer),
    BindSampler: (unit, id) => gl.bindSampler(unit, named(id)),
    BindTexture: (kind, id) => gl.bindTexture(kind, named(id)),
    BindVertexArray: (id) => gl.bindVertexArray(named(id)),
    BufferData: (kind, size, from, usage) =>
      from
        ? gl.bufferData(kind, new Uint8Array(heap.buffer, from, size), usage)
        : gl.bufferData(kind, size, usage),
    BufferSubData: (kind, offset, size, from) =>
      gl.bufferSubData(kind, offset, new Uint8Array(heap.buffer, from, size)),
    CompileShader: (id) => gl.compileShader(named(id)),
    CreateProgram: () => name(gl.createProgram()),
    CreateShader: (stage) => name(gl.createShader(stage)),
    DeleteBuffers: remove((buffer) => gl.deleteBuffer(buffer)),
    DeleteFramebuffers: remove((framebuffer) => gl.deleteFramebuffer(framebuffer)),
    DeleteProgram: (id) => gl.deleteProgram(forget(id)),
    DeleteShader: (id) => gl.deleteShader(forget(id)),
    DeleteTextures: remove((texture) => gl.deleteTexture(texture)),
    DeleteVertexArrays: remove((array) => gl.deleteVertexArray(array)),
    FramebufferTexture2D: (kind, attachment, textureKind, id, level) =>
      gl.framebufferTexture2D(kind, attachment, textureKind, named(id), level),
    GenBuffers: generate(() => gl.createBuffer()),
    GenFramebuffers: generate(() => gl.createFramebuffer()),
    GenTextures: generate(() => gl.createTexture()),
    GenVertexArrays: generate(() => gl.createVertexArray()),
    GetBooleanv: (_colorMask, to) => new Uint8Array(heap.buffer, to, 4).fill(1),
    GetIntegerv: (what, to) => heap.setInts(to, stateOf(gl, what)),
    GetProgramInfoLog: log((program) => gl.getProgramInfoLog(program)),
    GetProgramiv: (id, what, to) =>
      heap.setInts(to, [Number(gl.getProgramParameter(named(id), what))]),
    GetShaderInfoLog: log((shader) => gl.getShaderInfoLog(shader)),
    GetStringi: (_extensions, index) => {
      const extension = wantedExtensions[index] ?? "";
      return heap.lend(gl.getExtension(extension) ? extension : "");
    },
    GetUniformLocation: (id, text) => name(gl.getUniformLocation(named(id), heap.cString(text))),
    IsEnabled: () => 0,
    LinkProgram: (id) => gl.linkProgram(named(id)),
    ShaderSource: (id, count, parts) =>
      gl.shaderSource(
        named(id),
        Array.from(heap.ints(parts, count), (part) => heap.cString(part)).join(""),
      ),
    TexImage2D: (kind, level, stored, width, height, border, channels, type, from) => {
      const Texels = type === gl.INT ? Int32Array : Uint8Array;
      const texels = from ? new Texels(heap.buffer, from, 4 * width * height) : null;
      gl.texImage2D(kind, level, stored, width, height, border, channels, type, texels);
    },
    Uniform1i: (id, value) => gl.uniform1i(named(id), value),
    Uniform4f: (id, x, y, z, w) => gl.uniform4f(named(id), x, y, z, w),
    UseProgram: (id) => gl.useProgram(named(id)),
  };
  for (const plain of plainFunctions) {
    const method = (plain.charAt(0).toLowerCase() + plain.slice(1)) as Uncapitalize<typeof plain>;
    imports[plain] = (gl[method] as (...numbers: number[]) => unknown).bind(gl);
  }
  return imports;
}
