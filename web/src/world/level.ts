// The fields and colliders that a game adds. They act on the particles of all effects.

import { bool, float, int, Struct, uint } from "../engine/struct.js";
import { indexIn, type Simulation } from "./simulation.js";
import type { ColliderOptions, FieldOptions } from "./types.js";

const colliderStruct = new Struct({
  structSize: uint,
  shape: int,
  x: float,
  y: float,
  width: float,
  height: float,
  radius: float,
  restitution: float,
  friction: float,
  kill: bool,
  points: uint,
  pointCount: uint,
  tiles: uint,
  columns: uint,
  rows: uint,
  rotation: float,
  mask: uint,
  oneWay: bool,
});

const shapes = ["line", "circle", "rect", "polygon", "chain", "tiles"];

/** Adds a collider, or with an `id` changes that one. */
function setCollider(world: Simulation, options: ColliderOptions, id?: bigint): bigint {
  const { engine, wasm, at } = world;
  const { heap } = engine;
  const { points = [], tiles = [], columns = 0 } = options;
  const rows = tiles.length && tiles.length / columns;
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || columns < 0) {
    throw new RangeError(`mote: ${tiles.length} tiles do not make rows of ${columns} columns`);
  }
  return engine.call((error) => {
    const changes = {
      ...options,
      shape: indexIn(shapes, options.shape, "a collider's shape"),
      points: heap.copy(
        new Uint8Array(Float32Array.from(points.flatMap((p) => [p.x, p.y])).buffer),
      ),
      pointCount: points.length,
      tiles: heap.copy(Uint8Array.from(tiles, (tile) => Number(tile !== 0))),
      rows,
    };
    const collider = colliderStruct.make(heap, changes, wasm.mote_collider_defaults);
    if (id === undefined) return BigInt.asUintN(64, wasm.mote_add_collider(at, collider, error));
    wasm.mote_set_collider(at, id, collider, error);
    return id;
  });
}

export class Field {
  readonly #world: Simulation;
  readonly #id: bigint;

  /** @internal */
  constructor(world: Simulation, options: FieldOptions) {
    this.#world = world;
    this.#id = world.setField(options);
  }

  /** Replaces all its options. */
  set(options: FieldOptions): void {
    if (this.#world.at) this.#world.setField(options, this.#id);
  }

  remove(): void {
    this.#world.wasm.mote_remove_field(this.#world.at, this.#id);
  }
}

export class Collider {
  /** As in events. */
  readonly id: bigint;
  readonly #world: Simulation;

  /** @internal */
  constructor(world: Simulation, options: ColliderOptions) {
    this.#world = world;
    this.id = setCollider(world, options);
  }

  /** Replaces all its options. A new position or rotation is a move. */
  set(options: ColliderOptions): void {
    if (this.#world.at) setCollider(this.#world, options, this.id);
  }

  /** Moves it in the course of the next update. On the way it pushes and carries particles. */
  move(x: number, y: number, rotation = 0): void {
    this.#world.wasm.mote_move_collider(this.#world.at, this.id, x, y, rotation);
  }

  teleport(x: number, y: number, rotation = 0): void {
    this.#world.wasm.mote_teleport_collider(this.#world.at, this.id, x, y, rotation);
  }

  /** Does nothing unless it is a tile map that has this tile. */
  setTile(column: number, row: number, solid: boolean): void {
    this.#world.wasm.mote_set_tile(this.#world.at, this.id, column, row, solid);
  }

  remove(): void {
    this.#world.wasm.mote_remove_collider(this.#world.at, this.id);
  }
}
