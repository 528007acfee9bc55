// Reads what a world gives out: events, particles and draw lists.

import type { Heap } from "../engine/heap.js";
import { bool, float, handle, int, Struct, uint } from "../engine/struct.js";
import type { Simulation } from "./simulation.js";
import type { Atlas, Batch, DrawList, DrawOptions, Mesh, Particle, WorldEvent } from "./types.js";

const rect = { left: float, top: float, right: float, bottom: float } as const;
const motion = { id: uint, x: float, y: float, vx: float, vy: float } as const;

export const rectStruct = new Struct(rect);

const eventStruct = new Struct({
  instance: handle,
  kind: int,
  emitter: int,
  ...motion,
  nx: float,
  ny: float,
});

const detailStruct = new Struct({
  structSize: uint,
  step: handle,
  collider: handle,
  sceneCollider: int,
  tile: uint,
});

const particleStruct = new Struct({
  instance: handle,
  emitter: int,
  ...motion,
  age: float,
  lifetime: float,
  size: float,
  rotation: float,
  r: float,
  g: float,
  b: float,
  a: float,
  mass: float,
  frame: uint,
});

const drawStruct = new Struct({
  structSize: uint,
  ...rect,
  zoom: float,
  hasView: bool,
  markers: bool,
  mesh: bool,
  minLayer: float,
  maxLayer: float,
  interpolation: float,
});

const quadsStruct = new Struct({ quads: uint, batches: uint, count: uint, batchCount: uint });

const meshStruct = new Struct({
  vertices: uint,
  indices: uint,
  batches: uint,
  count: uint,
  indexCount: uint,
  batchCount: uint,
});

const atlasStruct = new Struct({
  version: handle,
  width: int,
  height: int,
  pixels: uint,
  frames: uint,
  mipmaps: uint,
  frameCount: uint,
  mipmapCount: uint,
});

const batchStruct = new Struct({ first: uint, count: uint, blend: int });

export const quadBytes = 24;
export const vertexBytes = 20;
const frameBytes = 12;

const eventKinds = ["death", "apex", "collision", "finished"] as const;
const blends = ["over", "multiply", "screen"] as const;

export function readEvents({ engine, wasm, at }: Simulation): WorldEvent[] {
  const { heap } = engine;
  return engine.call(() => {
    const events: WorldEvent[] = [];
    const [eventAt, detailAt] = [eventStruct.make(heap, {}), detailStruct.make(heap, {})];
    while (wasm.mote_get_event(at, events.length, eventAt)) {
      wasm.mote_get_event_detail(at, events.length, detailAt, detailStruct.size);
      const { kind, vx, vy, nx, ny, ...event } = eventStruct.read(heap, eventAt);
      const { step, collider, sceneCollider, tile } = detailStruct.read(heap, detailAt);
      events.push({
        ...event,
        ...{ collider, sceneCollider, tile },
        kind: eventKinds[kind] ?? "finished",
        velocity: { x: vx, y: vy },
        normal: { x: nx, y: ny },
        step: Number(step),
      });
    }
    return events;
  });
}

export function readParticles({ engine, wasm, at }: Simulation, effect: number): Particle[] {
  const { heap } = engine;
  return engine.call(() => {
    const length = wasm.mote_get_particles(at, effect, 0, 0);
    const first = heap.temporary(length * particleStruct.size);
    wasm.mote_get_particles(at, effect, first, length);
    return Array.from({ length }, (_, i) =>
      particleStruct.read(heap, first + i * particleStruct.size),
    );
  });
}

function readBatches(heap: Heap, at: number, length: number): Batch[] {
  const batches = [];
  for (let i = 0; i < length; i++) {
    const { first, count, blend } = batchStruct.read(heap, at + i * batchStruct.size);
    batches.push({ first, count, blend: blends[blend] ?? "over" });
  }
  return batches;
}

/** It reads the mesh and the atlas only when it is asked for them. */
class CollectedList implements DrawList {
  readonly quads: DrawList["quads"];
  readonly batches: readonly Batch[];
  readonly #world: Simulation;
  readonly #list: number;

  constructor(world: Simulation, list: number) {
    const { wasm, heap } = world.engine;
    const quads = quadsStruct.from(heap, (to) => wasm.mote_get_quads(to, list));
    this.quads = heap.bytes(quads.quads, quads.count * quadBytes);
    this.batches = readBatches(heap, quads.batches, quads.batchCount);
    this.#world = world;
    this.#list = list;
  }

  get shaded(): boolean {
    return this.batches.some((_, i) => this.#world.wasm.mote_get_material(this.#at, i) !== 0);
  }

  get mesh(): Mesh {
    const { engine, wasm } = this.#world;
    const { heap } = engine;
    const mesh = engine.call(() => meshStruct.from(heap, (to) => wasm.mote_get_mesh(to, this.#at)));
    return {
      vertices: heap.bytes(mesh.vertices, mesh.count * vertexBytes),
      indices: new Uint32Array(heap.buffer, mesh.indices, mesh.indexCount),
      batches: readBatches(heap, mesh.batches, mesh.batchCount),
    };
  }

  get atlas(): Atlas {
    const { engine, wasm } = this.#world;
    const { heap } = engine;
    const atlas = engine.call(() =>
      atlasStruct.from(heap, (to) => wasm.mote_get_atlas(to, this.#at)),
    );
    const { version, width, height } = atlas;
    return {
      version,
      width,
      height,
      pixels: heap.bytes(atlas.pixels, 4 * width * height),
      frames: heap.bytes(atlas.frames, atlas.frameCount * frameBytes),
      mipmaps: heap.bytes(atlas.mipmaps, atlas.mipmapCount * frameBytes),
    };
  }

  /** The list goes with its world. */
  get #at(): number {
    return this.#world.at && this.#list;
  }
}

/** `list` is a mote_draw_list. */
export function collect(world: Simulation, list: number, options: DrawOptions): DrawList {
  const { engine, wasm } = world;
  const { heap } = engine;
  return engine.call((error) => {
    const { view, mesh: withMesh, zoom, minLayer, maxLayer, interpolation } = options;
    const { left, top, right, bottom } = view ?? {};
    const hasView = view !== undefined;
    const changes = {
      left,
      top,
      right,
      bottom,
      hasView,
      mesh: withMesh,
      zoom,
      minLayer,
      maxLayer,
      interpolation,
    };
    wasm.mote_collect(
      list,
      world.at,
      drawStruct.make(heap, changes, wasm.mote_draw_defaults),
      error,
    );
    return new CollectedList(world, list);
  });
}
