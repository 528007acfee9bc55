// Units are pixels, seconds and degrees. y points down, and angles run clockwise.

import type { ParamValue } from "../types.js";
import type { Color } from "./values.js";

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface WorldOptions {
  /** Steps per second; 60 by default. */
  readonly stepRate?: number;
  /** Births beyond it are dropped; 100,000 by default. */
  readonly maxParticles?: number;
  /** Playing at once; 1,024 by default. */
  readonly maxInstances?: number;
  /** Of particles, in one update; 4,096 by default. */
  readonly maxEvents?: number;
}

export interface PlayOptions {
  readonly x?: number;
  readonly y?: number;
  readonly rotation?: number;
  readonly scale?: number;
  /** Swaps left and right. */
  readonly mirror?: boolean;
  /** Multiplies its colours. */
  readonly tint?: Color;
  /** Keeps it from finishing until it is stopped, so that it can wait for a burst or a rate. */
  readonly keep?: boolean;
  /** Equal seeds play alike. By default each play gets a new one, the same in every run. */
  readonly seed?: number;
  /** Added to the `layer` of each of its emitters. */
  readonly layer?: number;
  /** Keeps it out of snapshots and the hash, and lets it sleep. */
  readonly cosmetic?: boolean;
  readonly variant?: string;
  /** They override the variant's. */
  readonly params?: Readonly<Record<string, ParamValue>>;
}

/** The members have the meanings of the keys of `[[field]]` in a scene. */
export interface FieldOptions {
  /** `point` by default. */
  readonly type?: "point" | "target" | "vortex" | "wind" | "turbulence";
  readonly x?: number;
  readonly y?: number;
  /** For `point`, G times its mass, in px³/s². For `wind`, in 1/s. For the rest, in px/s². */
  readonly strength?: number;
  /** For `point`, its softening; for `vortex`, its radius; for `turbulence`, its scale. */
  readonly size?: number;
  /** Of `wind`. */
  readonly velocity?: Vec2;
  /** Of `turbulence`. */
  readonly speed?: number;
  readonly killRadius?: number;
  /** Its force falls smoothly to nothing at this distance. By default it has no end. */
  readonly range?: number;
  readonly mask?: number;
}

/** The members have the meanings of the keys of `[[collider]]` in a scene. */
export interface ColliderOptions {
  readonly shape: "line" | "circle" | "rect" | "polygon" | "chain" | "tiles";
  /** Its centre. */
  readonly x?: number;
  readonly y?: number;
  /** The size of a rect or of one tile, or the vector along a line. */
  readonly width?: number;
  readonly height?: number;
  readonly radius?: number;
  /** Of a polygon or a chain, relative to its centre. */
  readonly points?: readonly Vec2[];
  /** Row by row from the top. Any but 0 is solid. */
  readonly tiles?: ArrayLike<number>;
  /** Tiles in each row. */
  readonly columns?: number;
  readonly rotation?: number;
  /** 1 by default. */
  readonly restitution?: number;
  readonly friction?: number;
  readonly kill?: boolean;
  readonly oneWay?: boolean;
  readonly mask?: number;
}

/** A particle emits the events in its emitter's `report`. Every instance emits `finished`. */
export interface WorldEvent {
  readonly kind: "death" | "apex" | "collision" | "finished";
  /** The `id` of its instance. */
  readonly instance: bigint;
  /** An index into the effect's `emitters`. */
  readonly emitter: number;
  /** The particle's. */
  readonly id: number;
  readonly x: number;
  readonly y: number;
  /** After any bounce. */
  readonly velocity: Vec2;
  /** Of the surface that it hit. */
  readonly normal: Vec2;
  /** The step that raised it. It is the same when a rollback runs that step again. */
  readonly step: number;
  /** The `id` of the world's collider that it hit, or 0n. */
  readonly collider: bigint;
  /** The index of the effect's own collider that it hit, or -1. */
  readonly sceneCollider: number;
  /** In a tile map: row * columns + column. */
  readonly tile: number;
}

export interface Counts {
  readonly alive: number;
  /** Births so far, without the dropped. */
  readonly emitted: number;
  /** Births refused by an emitter's capacity or by `maxParticles`. */
  readonly dropped: number;
}

/** A live particle, as of the last step. */
export interface Particle {
  readonly instance: bigint;
  readonly emitter: number;
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly age: number;
  readonly lifetime: number;
  readonly size: number;
  readonly rotation: number;
  /** The four channels are from 0 to 1, not premultiplied. */
  readonly r: number;
  readonly g: number;
  readonly b: number;
  readonly a: number;
  readonly mass: number;
  readonly frame: number;
}

export interface DrawOptions {
  /** Also makes triangles. */
  readonly mesh?: boolean;
  /** Culls what cannot touch this part of the world. */
  readonly view?: Rect;
  /** Screen pixels for each unit of the world; 1 by default. */
  readonly zoom?: number;
  /** The layers to collect, both included. By default, all. */
  readonly minLayer?: number;
  readonly maxLayer?: number;
  /** After `step()`: the time to draw, from 0 at the start of that step to 1 at its end. */
  readonly interpolation?: number;
}

/** What can be drawn in one call. Colours are premultiplied, and additive light has no alpha. */
export interface Batch {
  readonly first: number;
  readonly count: number;
  /** For a source s and a destination d: s + d(1 - s.a), d(s + 1 - s.a), or s + d(1 - s). */
  readonly blend: "over" | "multiply" | "screen";
}

/** The images of all the world's effects. */
export interface Atlas {
  /** Upload the pixels again when it changes. */
  readonly version: bigint;
  readonly width: number;
  readonly height: number;
  /** Premultiplied RGBA, from the top row down. */
  readonly pixels: Uint8Array<ArrayBuffer>;
  /** 12 bytes each: x, y, width, height (uint16), and the index of the next mipmap (int32). */
  readonly frames: Uint8Array<ArrayBuffer>;
  readonly mipmaps: Uint8Array<ArrayBuffer>;
}

/** A pixel is the vertex colour times the atlas, sampled bilinearly. */
export interface Mesh {
  /** 20 bytes each: x, y (float32), RGBA (uint8), u, v (float32). */
  readonly vertices: Uint8Array<ArrayBuffer>;
  /** Three to a triangle. A longer list starts with the same numbers. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** Ranges of `indices`. */
  readonly batches: readonly Batch[];
}

/** Its arrays are views of the engine's memory. Use them before the next call into mote. */
export interface DrawList {
  /**
   * 24 bytes each: x, y, width, height (float32), RGBA (uint8), the rotation in 1/65536 of a turn
   * and the figure (uint16). They are `mote_quad`s of the C API.
   */
  readonly quads: Uint8Array<ArrayBuffer>;
  /** Ranges of quads. */
  readonly batches: readonly Batch[];
  /** Whether some have looks that quads and meshes only approximate, such as erosion or liquid. */
  readonly shaded: boolean;
  /** Empty unless it was asked for. */
  readonly mesh: Mesh;
  readonly atlas: Atlas;
}
