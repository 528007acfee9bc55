// mote-particles/pixi: effects as a display object of Pixi 8.

import {
  type Bounds,
  Buffer,
  BufferImageSource,
  BufferUsage,
  color32BitToUniform,
  type DestroyOptions,
  Geometry,
  ImageSource,
  Matrix,
  RenderContainer,
  type Renderer,
  Shader,
  State,
  Texture,
  type TextureSource,
  Ticker,
  UniformGroup,
} from "pixi.js";
import { fragmentShader, vertexShader, webGpuShader } from "./games/shaders.js";
import { type Frame, type LayerOptions, spareIndices, Stage } from "./games/stage.js";
import type { Effect, Instance, Mesh, PlayOptions, World } from "./world.js";
import { vertexBytes } from "./world/records.js";

export type { LayerOptions } from "./games/stage.js";
export * from "./world.js";

const blendModes = { over: "normal", multiply: "multiply", screen: "screen" } as const;

const blank = () => ({ uAtlas: Texture.WHITE.source, uSampler: Texture.WHITE.source.style });

function createGeometry(mesh: Mesh): Geometry {
  const usage = BufferUsage.VERTEX | BufferUsage.COPY_DST;
  const buffer = new Buffer({ data: new Float32Array(mesh.vertices.length / 2), usage });
  const stride = vertexBytes;
  return new Geometry({
    attributes: {
      aPosition: { buffer, stride, format: "float32x2", offset: 0 },
      aColor: { buffer, stride, format: "unorm8x4", offset: 8 },
      aUV: { buffer, stride, format: "float32x2", offset: 12 },
    },
    indexBuffer: spareIndices(mesh.indices),
  });
}

/**
 * Draws effects at its place among its siblings, and updates them on Pixi's shared ticker.
 * Positions are in its own space, so it follows its parents as a sprite does.
 */
export class MoteContainer extends RenderContainer {
  readonly #stage: Stage;
  readonly #state = State.for2d();
  readonly #matrix = new Matrix();
  readonly #tint = new Float32Array(4);
  readonly #groupTint = new Float32Array(4);
  readonly #uniforms = new UniformGroup({
    uMatrix: { value: this.#matrix, type: "mat3x3<f32>" },
    uTint: { value: this.#tint, type: "vec4<f32>" },
  });
  readonly #shader = Shader.from({
    gl: {
      name: "mote",
      vertex: vertexShader,
      fragment: fragmentShader,
      preferredFragmentPrecision: "highp",
    },
    gpu: {
      vertex: { source: webGpuShader, entryPoint: "mainVertex" },
      fragment: { source: webGpuShader, entryPoint: "mainFragment" },
    },
    resources: { uniforms: this.#uniforms, ...blank() },
  });
  #geometry: Geometry | undefined;
  #canvas: ImageSource | undefined;
  #atlas: { readonly version: bigint; readonly source: TextureSource } | undefined;

  constructor(options: LayerOptions = {}) {
    super({ label: "MoteContainer" });
    this.#stage = new Stage(options);
    this.addBounds = (bounds) => this.#addBounds(bounds);
    this.onRender = () => this.onViewUpdate(); // its bounds may have changed
    if (options.autoUpdate !== false) Ticker.shared.add(this.#tick);
  }

  get world(): World {
    return this.#stage.world;
  }

  play(effect: Effect, options?: PlayOptions): Instance {
    return this.world.play(effect, options);
  }

  override render(renderer: Renderer): void {
    if (!("encoder" in renderer)) throw new Error("mote needs Pixi's WebGL or WebGPU renderer");
    const { worldTransformMatrix, worldColor, projectionMatrix, offset, resolution } =
      renderer.globalUniforms.globalUniformData;
    const matrix = this.#matrix.copyFrom(this.groupTransform).prepend(worldTransformMatrix);
    matrix.translate(-offset.x, -offset.y).prepend(projectionMatrix);
    const [width = 0, height = 0] = resolution;
    const frame = this.#stage.frame(matrix, width * height);
    if (!frame) return;

    color32BitToUniform(worldColor, this.#tint, 0);
    color32BitToUniform(this.groupColorAlpha, this.#groupTint, 0);
    this.#tint.forEach((level, i) => (this.#tint[i] = level * (this.#groupTint[i] ?? 1)));
    this.#uniforms.update();
    const source = this.#uploadTexture(frame.texture);
    Object.assign(this.#shader.resources, { uAtlas: source, uSampler: source.style });
    const geometry = this.#uploadMesh(frame.mesh);
    const [shader, state] = [this.#shader, this.#state];
    for (const { first, count, blend } of frame.mesh.batches) {
      state.blendMode = blendModes[blend];
      renderer.encoder.draw({ geometry, shader, state, start: first, size: count });
    }
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    Ticker.shared.remove(this.#tick);
    this.#stage.destroy();
    this.#shader.destroy();
    this.#uniforms.buffer?.destroy();
    this.#geometry?.destroy(true);
    this.#atlas?.source.destroy();
    this.#canvas?.destroy();
    super.destroy(options);
  }

  readonly #tick = ({ deltaMS }: Ticker) => this.#stage.update(deltaMS / 1000);

  #addBounds(bounds: Bounds): void {
    const { left = 0, top = 0, right = 0, bottom = 0 } = this.#stage.bounds() ?? {};
    bounds.addFrame(left, top, right, bottom);
  }

  #uploadTexture(texture: Frame["texture"]): TextureSource {
    if (!("version" in texture)) {
      if (this.#canvas?.resource !== texture) {
        this.#release(this.#canvas);
        this.#canvas = new ImageSource({ resource: texture, scaleMode: "linear" });
      }
      this.#canvas.update();
      return this.#canvas;
    }
    const { version, width, height, pixels } = texture;
    if (this.#atlas?.version !== version) {
      this.#release(this.#atlas?.source);
      const source = new BufferImageSource({
        resource: pixels.slice(),
        width,
        height,
        format: "rgba8unorm",
        alphaMode: "premultiplied-alpha",
        scaleMode: "linear",
      });
      this.#atlas = { version, source };
    }
    return this.#atlas.source;
  }

  /** A shader does not survive the end of a texture that it holds. */
  #release(source: TextureSource | undefined): void {
    Object.assign(this.#shader.resources, blank());
    source?.destroy();
  }

  #uploadMesh(mesh: Mesh): Geometry {
    if (!this.#geometry || this.#geometry.indexBuffer.data.length < mesh.indices.length) {
      this.#geometry?.destroy(true);
      this.#geometry = createGeometry(mesh);
    }
    const buffer = this.#geometry.getBuffer("aPosition");
    new Uint8Array(buffer.data.buffer).set(mesh.vertices);
    buffer.update(mesh.vertices.length);
    return this.#geometry;
  }
}
