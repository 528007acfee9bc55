// The part of a world that a page's player needs too. world.ts adds what only games call.

import type { Engine } from "../engine/engine.js";
import type { Exports } from "../engine/exports.js";
import { bool, double, float, handle, int, Struct, uint } from "../engine/struct.js";
import type { ParamValue } from "../types.js";
import type { Effect } from "./effect.js";
import type { Counts, FieldOptions, PlayOptions, WorldOptions } from "./types.js";
import { checkSeed, checkVariant, paramStruct, parseColor, toParam } from "./values.js";

const worldStruct = new Struct({
  structSize: uint,
  stepRate: double,
  maxParticles: uint,
  maxInstances: uint,
  maxEvents: uint,
});

const playStruct = new Struct({
  structSize: uint,
  seed: handle,
  x: float,
  y: float,
  rotation: float,
  scale: float,
  tint: uint,
  mirror: bool,
  keep: bool,
  hasSeed: bool,
  layer: float,
  cosmetic: bool,
  allowFull: bool,
  variant: uint,
  params: uint,
  paramCount: uint,
});

const fieldStruct = new Struct({
  structSize: uint,
  type: int,
  x: float,
  y: float,
  strength: float,
  size: float,
  vx: float,
  vy: float,
  speed: float,
  killRadius: float,
  unused: uint,
  range: float,
  mask: uint,
});

const countsStruct = new Struct({ alive: handle, emitted: handle, dropped: handle });

const fieldTypes = ["point", "target", "vortex", "wind", "turbulence"];

export function indexIn(names: readonly string[], name: string, what: string): number {
  if (names.includes(name)) return names.indexOf(name);
  throw new TypeError(`mote: ${what} must be one of ${names.join(", ")}, not "${name}"`);
}

/** A mote_world. Effects are given with the address of their mote_effect. */
export class Simulation {
  readonly wasm: Exports;
  /** Null once it is destroyed, which the C API ignores. */
  at: number;

  constructor(
    readonly engine: Engine,
    options: WorldOptions,
  ) {
    const { wasm, heap } = engine;
    this.wasm = wasm;
    this.at = engine.call((error) =>
      wasm.mote_world_create(worldStruct.make(heap, options, wasm.mote_world_defaults), error),
    );
  }

  /** Returns 0n if the world is full. */
  play(effect: Effect, effectAt: number, options: PlayOptions): bigint {
    const { engine, wasm } = this;
    const { heap } = engine;
    const { seed, tint, variant = "" } = options;
    checkSeed(seed);
    checkVariant(effect, variant);
    return engine.call((error) => {
      const given = Object.entries(options.params ?? {});
      const params = heap.temporary(given.length * paramStruct.size);
      given.forEach(([name, value], i) => {
        paramStruct.write(
          heap,
          params + i * paramStruct.size,
          toParam(engine, effect, name, value),
        );
      });
      const changes = {
        ...options,
        seed: BigInt(seed ?? 0),
        hasSeed: seed !== undefined,
        tint: tint === undefined ? tint : parseColor(engine, tint),
        allowFull: true,
        variant: variant ? heap.copy(variant) : 0,
        params,
        paramCount: given.length,
      };
      const at = playStruct.make(heap, changes, wasm.mote_play_defaults);
      return BigInt.asUintN(64, wasm.mote_play(this.at, effectAt, at, error));
    });
  }

  setParam(effect: Effect, id: bigint, name: string, value: ParamValue): void {
    const { engine, wasm, at } = this;
    engine.call(() => {
      const param = toParam(engine, effect, name, value);
      if (typeof value === "number") return wasm.mote_set_number(at, id, param.name, value);
      if (typeof value === "object")
        return wasm.mote_set_pair(at, id, param.name, value.x, value.y);
      return wasm.mote_set_color(at, id, param.name, this.color(param.color));
    });
  }

  setVariant(effect: Effect, id: bigint, name: string): void {
    checkVariant(effect, name);
    this.engine.call(() => this.wasm.mote_set_variant(this.at, id, this.engine.heap.copy(name)));
  }

  /** A temporary mote_color. */
  color(color: number): number {
    const at = this.engine.heap.temporary(4);
    this.engine.heap.setInts(at, [color]);
    return at;
  }

  findField(effectAt: number, name: string): number {
    const { engine } = this;
    const field = engine.call(() => this.wasm.mote_find_field(effectAt, engine.heap.copy(name)));
    if (field < 0) throw new RangeError(`mote: the scene has no field named "${name}"`);
    return field;
  }

  /** Adds a field, or with an `id` changes that one. */
  setField(options: FieldOptions, id?: bigint): bigint {
    const { engine, wasm } = this;
    const type = indexIn(fieldTypes, options.type ?? "point", "a field's type");
    const changes = { ...options, type, vx: options.velocity?.x, vy: options.velocity?.y };
    return engine.call((error) => {
      const field = fieldStruct.make(engine.heap, changes, wasm.mote_field_defaults);
      if (id === undefined) return wasm.mote_add_field(this.at, field, error);
      wasm.mote_set_field(this.at, id, field, error);
      return id;
    });
  }

  counts(effectAt: number, emitters: Iterable<number>): Counts {
    const sums = { alive: 0, emitted: 0, dropped: 0 };
    this.engine.call(() => {
      for (const emitter of emitters) {
        const counts = countsStruct.from(this.engine.heap, (to) =>
          this.wasm.mote_get_counts(to, this.at, effectAt, emitter),
        );
        for (const key of ["alive", "emitted", "dropped"] as const)
          sums[key] += Number(counts[key]);
      }
    });
    return sums;
  }

  hash(): string {
    return BigInt.asUintN(64, this.wasm.mote_hash(this.at)).toString(16).padStart(16, "0");
  }

  destroy(): void {
    this.wasm.mote_world_destroy(this.at);
    this.at = 0;
  }
}
