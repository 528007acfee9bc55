import type { Exports } from "../engine/exports.js";
import type { ParamValue } from "../types.js";
import type { Effect } from "./effect.js";
import { rectStruct } from "./records.js";
import type { Simulation } from "./simulation.js";
import type { PlayOptions, Rect } from "./types.js";
import { type Color, paramStruct, paramValue, parseColor } from "./values.js";

/** @internal An effect in a world. */
export interface Loaded {
  readonly effect: Effect;
  at: number;
  /** What a reload has put in its place. */
  successor?: Loaded;
}

/**
 * One playback of an effect. It needs no freeing. Once it has finished, or its world is destroyed,
 * its methods do nothing. So does a call with a number that is not finite.
 */
export class Instance {
  /** As in events. It is 0n if the world was full, and then nothing plays. */
  readonly id: bigint;
  readonly #world: Simulation;
  #latest: Loaded;
  #rotation: number;
  #scale: number;
  #mirror: boolean;

  /** @internal */
  constructor(world: Simulation, loaded: Loaded, options: PlayOptions) {
    this.id = world.play(loaded.effect, loaded.at, options);
    this.#world = world;
    this.#latest = loaded;
    this.#rotation = options.rotation ?? 0;
    this.#scale = options.scale ?? 1;
    this.#mirror = options.mirror ?? false;
  }

  /** False once it has no particles and will spawn no more. */
  get playing(): boolean {
    return this.#world.wasm.mote_playing(this.#world.at, this.id) !== 0;
  }

  /**
   * Moves it in the course of the next update, and particles spawn along the way. What is left out
   * stays as it was.
   */
  move(x: number, y: number, rotation?: number, scale?: number, mirror?: boolean): void {
    this.#place(this.#world.wasm.mote_move, x, y, rotation, scale, mirror);
  }

  /** Moves it instantly: nothing spawns along the way, and no velocity is inherited. */
  teleport(x: number, y: number, rotation?: number, scale?: number, mirror?: boolean): void {
    this.#place(this.#world.wasm.mote_teleport, x, y, rotation, scale, mirror);
  }

  /** Throws if the effect has no parameter of this name and type. */
  setParam(name: string, value: ParamValue): void {
    this.#world.setParam(this.#loaded.effect, this.id, name, value);
  }

  /** Undefined if there is no such parameter, or it has finished. */
  getParam(name: string): ParamValue | undefined {
    const { engine, wasm, at } = this.#world;
    const { heap } = engine;
    return engine.call(() => {
      const param = paramStruct.make(heap, {});
      const found = wasm.mote_get_param(at, this.id, heap.copy(name), param);
      return found ? paramValue(paramStruct.read(heap, param)) : undefined;
    });
  }

  /** With "", it goes back to the defaults. Throws if there is no such variant. */
  setVariant(name: string): void {
    this.#world.setVariant(this.#loaded.effect, this.id, name);
  }

  setTint(tint: Color): void {
    const world = this.#world;
    const { engine, wasm, at } = world;
    engine.call(() => wasm.mote_set_tint(at, this.id, world.color(parseColor(engine, tint))));
  }

  setPaused(paused: boolean): void {
    this.#world.wasm.mote_set_paused(this.#world.at, this.id, paused);
  }

  /** Makes time pass this many times as fast for it, from 0 to 16. */
  setTimeScale(scale: number): void {
    this.#world.wasm.mote_set_time_scale(this.#world.at, this.id, scale);
  }

  /** A hidden instance plays on. */
  setVisible(visible: boolean): void {
    this.#world.wasm.mote_set_visible(this.#world.at, this.id, visible);
  }

  setLayer(layer: number): void {
    this.#world.wasm.mote_set_layer(this.#world.at, this.id, layer);
  }

  /** Spawns particles now. An emitter is given by its name or its index. */
  burst(emitter: string | number, count: number): void {
    const index = this.#loaded.effect.emitterIndex(emitter);
    if (!(count >= 0)) throw new RangeError(`mote: a count must be at least 0, not ${count}`);
    this.#world.wasm.mote_burst(this.#world.at, this.id, index, Math.min(count, 1e8));
  }

  /** Overrides an emitter's births a second. */
  setRate(emitter: string | number, rate: number): void {
    const index = this.#loaded.effect.emitterIndex(emitter);
    this.#world.wasm.mote_set_rate(this.#world.at, this.id, index, rate);
  }

  /** Fixes one of the effect's own fields at a position in the world. */
  moveField(name: string, x: number, y: number): void {
    if (!this.playing) return;
    const field = this.#world.findField(this.#loaded.at, name);
    this.#world.wasm.mote_move_field(this.#world.at, this.id, field, x, y);
  }

  /** Stops all emission, or one emitter's. Live particles finish their lifetimes. */
  stop(emitter?: string | number): void {
    const { wasm, at } = this.#world;
    if (emitter === undefined) wasm.mote_stop(at, this.id);
    else wasm.mote_stop_emitter(at, this.id, this.#loaded.effect.emitterIndex(emitter));
  }

  /** Removes it and its particles now. */
  kill(): void {
    this.#world.wasm.mote_kill(this.#world.at, this.id);
  }

  /** Removes the particle of an event, and returns whether it was alive. */
  killParticle(emitter: string | number, id: number): boolean {
    const index = this.#loaded.effect.emitterIndex(emitter);
    return this.#world.wasm.mote_kill_particle(this.#world.at, this.id, index, id) !== 0;
  }

  /** A box around its particles and trails, or undefined if it has none. */
  bounds(): Rect | undefined {
    const { engine, wasm, at } = this.#world;
    return engine.call(() => {
      const box = rectStruct.make(engine.heap, {});
      return wasm.mote_get_bounds(at, this.id, box) ? rectStruct.read(engine.heap, box) : undefined;
    });
  }

  get #loaded(): Loaded {
    while (this.#latest.successor) this.#latest = this.#latest.successor;
    return this.#latest;
  }

  #place(
    how: Exports["mote_move"],
    x: number,
    y: number,
    rotation = this.#rotation,
    scale = this.#scale,
    mirror = this.#mirror,
  ): void {
    if (!Number.isFinite(x + y + rotation + scale)) return;
    this.#rotation = rotation;
    this.#scale = scale;
    this.#mirror = mirror;
    how(this.#world.at, this.id, x, y, rotation, scale, mirror);
  }
}
