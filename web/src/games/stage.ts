// What the display objects of Pixi and Phaser have in common: a world, and what to draw of it.

import type { Atlas, Effect, Mesh, Rect, WorldOptions } from "../world.js";
import { vertexBytes } from "../world/records.js";
import { World } from "../world/world.js";
import { canPaint, Painter } from "./painter.js";

export interface LayerOptions {
  /**
   * The options of a new world, or a world to draw. One that is given is neither updated nor
   * destroyed here, so several objects can show its layers at different depths.
   */
  readonly world?: World | WorldOptions;
  /** The layers to draw, both included. By default, all. */
  readonly minLayer?: number;
  readonly maxLayer?: number;
  /** True by default. If false, call `world.update()` or `world.step()` yourself. */
  readonly autoUpdate?: boolean;
  /** An effect whose `[post]`, such as bloom, applies to all that the object draws. */
  readonly post?: Effect;
  /**
   * Always draws a mesh in the game's own context, which only approximates erosion, colour maps,
   * ribbon textures and liquids. By default, a frame that has those costs the copy of a canvas.
   */
  readonly meshOnly?: boolean;
}

/** @internal From the world to clip space: x' = a x + c y + tx, and y' = b x + d y + ty. */
export interface ToClip {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;
}

/** @internal Both textures are premultiplied. A canvas must be uploaded at once, every time. */
export interface Frame {
  readonly mesh: Mesh;
  readonly texture: Atlas | HTMLCanvasElement;
}

function visibleRect({ a, b, c, d, tx, ty }: ToClip): Rect {
  const determinant = a * d - b * c;
  const [x, y] = [(c * ty - d * tx) / determinant, (b * tx - a * ty) / determinant];
  const across = (Math.abs(c) + Math.abs(d)) / Math.abs(determinant);
  const down = (Math.abs(a) + Math.abs(b)) / Math.abs(determinant);
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

/** One white quad, which shows a whole texture. */
function quadOver({ left, top, right, bottom }: Rect): Mesh {
  const corners = [0, 1].flatMap((u) =>
    [0, 1].map((v) => [u ? right : left, v ? bottom : top, 0, u, v]),
  );
  const vertices = new Uint8Array(new Float32Array(corners.flat()).buffer);
  for (let at = 8; at < vertices.length; at += vertexBytes) vertices.fill(255, at, at + 4);
  const indices = Uint32Array.of(0, 1, 2, 2, 1, 3);
  return { vertices, indices, batches: [{ first: 0, count: indices.length, blend: "over" }] };
}

/** @internal The two triangles of each quad, in an array that has room to spare. */
export function spareIndices(indices: Uint32Array): Uint32Array<ArrayBuffer> {
  const [corners, indicesPerQuad] = [4, 6];
  return new Uint32Array(2 * indices.length).map(
    (_, i) => (indices[i % indicesPerQuad] ?? 0) + corners * Math.floor(i / indicesPerQuad),
  );
}

/** @internal */
export class Stage {
  readonly #options: LayerOptions;
  readonly #owns: boolean;
  #world: World | undefined;
  readonly #painter = new Painter();
  #painted = false;
  #destroyed = false;

  constructor(options: LayerOptions) {
    this.#options = options;
    this.#world = options.world instanceof World ? options.world : undefined;
    this.#owns = !this.#world;
  }

  /** It is made on first use, since the engine may still be loading before that. */
  get world(): World {
    if (this.#destroyed) throw new Error("mote: the display object has been destroyed");
    return (this.#world ??= new World(this.#options.world as WorldOptions | undefined));
  }

  update(seconds: number): void {
    const automatic = this.#owns && this.#options.autoUpdate !== false;
    if (automatic && this.#world?.destroyed === false) this.#world.update(seconds);
  }

  /** Undefined if there is nothing to draw. `pixels` is the area of the viewport. */
  frame(toClip: ToClip, pixels: number): Frame | undefined {
    const zoom = Math.sqrt(Math.abs(toClip.a * toClip.d - toClip.b * toClip.c) * pixels) / 2;
    // A frame is most often of the same kind as the last.
    let list = this.#collect(zoom, !this.#painted);
    if (!list) return undefined;
    const { post, meshOnly } = this.#options;
    const hadMesh = !this.#painted;
    this.#painted = !meshOnly && (list.shaded || post !== undefined) && canPaint();
    if (this.#painted) {
      const [texture, view] = this.#painter.paint(this.world, visibleRect(toClip), zoom, post);
      return { mesh: quadOver(view), texture };
    }
    if (!hadMesh) list = this.#collect(zoom, true);
    return list && { mesh: list.mesh, texture: list.atlas };
  }

  /** A box around all that it draws. */
  bounds(): Rect | undefined {
    const vertices = this.#collect(1, true)?.mesh.vertices;
    if (!vertices) return undefined;
    const numbers = new Float32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4);
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let i = 0; i < numbers.length; i += vertexBytes / 4) {
      const [x = 0, y = 0] = [numbers[i], numbers[i + 1]];
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x);
      box.bottom = Math.max(box.bottom, y);
    }
    return box;
  }

  destroy(): void {
    this.#painter.destroy();
    if (this.#owns) this.#world?.destroy();
    this.#world = undefined;
    this.#destroyed = true;
  }

  #collect(zoom: number, mesh: boolean) {
    if (this.#world?.destroyed !== false || !(zoom > 1e-20 && zoom < 1e20)) return undefined;
    const { minLayer = -Infinity, maxLayer = Infinity } = this.#options;
    const list = this.#world.collect({ mesh, zoom, minLayer, maxLayer });
    return list.quads.length > 0 ? list : undefined;
  }
}
