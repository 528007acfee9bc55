import { sharedEngine } from "../engine/modules.js";
import { Effect } from "./effect.js";
import { Instance, type Loaded } from "./instance.js";
import { Collider, Field } from "./level.js";
import { collect, readEvents, readParticles, rectStruct } from "./records.js";
import { Simulation } from "./simulation.js";
import type * as api from "./types.js";

/** A saved state that stays in a world's memory until that is destroyed. Keep a ring of them. */
export class Checkpoint {
  /** @internal */
  constructor(/** @internal */ readonly at: number) {}
}

/**
 * Plays any number of instances of any number of effects, at a fixed step. The same calls give the
 * same bits as in the native library. Once it is destroyed, its methods throw.
 */
export class World {
  readonly #simulation: Simulation;
  readonly #effects = new Map<Effect, Loaded>();
  readonly #checkpoints = new Set<Checkpoint>();
  #list: number;

  /** The engine must have been loaded, which the first `loadEffect()` does. */
  constructor(options: api.WorldOptions = {}) {
    for (const [name, value = 0] of Object.entries(options) as [string, number?][]) {
      if (name.startsWith("max") && !(value >= 0 && value < 2 ** 32)) {
        throw new RangeError(`mote: ${name} cannot be ${value}`);
      }
    }
    const engine = sharedEngine();
    this.#simulation = new Simulation(engine, options);
    this.#list = engine.call(engine.wasm.mote_draw_list_create);
  }

  get destroyed(): boolean {
    return this.#simulation.at === 0;
  }

  /** Starts an instance. The first play of each effect loads it, until `unload()`. */
  play(effect: Effect, options: api.PlayOptions = {}): Instance {
    return new Instance(this.#world, this.#load(effect), options);
  }

  /** Does now the work of an effect's first play. `cosmetic` is that of the plays to come. */
  preload(effect: Effect, cosmetic = false): void {
    const { engine, wasm, at } = this.#world;
    const loaded = this.#load(effect);
    engine.call((error) => wasm.mote_preload(at, loaded.at, cosmetic, error));
  }

  /** Lets go of an effect and its images. Returns false, and does nothing, while it is playing. */
  unload(effect: Effect): boolean {
    const { wasm, at } = this.#world;
    const loaded = this.#effects.get(effect);
    if (!loaded) return true;
    if (!wasm.mote_unload(at, loaded.at)) return false;
    wasm.mote_effect_destroy(loaded.at);
    loaded.at = 0;
    return this.#effects.delete(effect);
  }

  /** Hot reload: the instances of `before` continue as instances of `after`, which must be new. */
  reload(before: Effect, after: Effect): void {
    const { engine, wasm, at } = this.#world;
    const loaded = this.#effects.get(before);
    if (!loaded || before === after) return;
    const next = this.#load(after);
    engine.call((error) => wasm.mote_reload(at, loaded.at, next.at, error));
    wasm.mote_effect_destroy(loaded.at);
    this.#effects.delete(before);
    loaded.successor = next;
  }

  /** Runs as many steps as `seconds` take, a quarter of a second at most. Drawing interpolates. */
  update(seconds: number): void {
    this.#world.wasm.mote_update(this.#world.at, seconds);
  }

  /** Runs one step. */
  step(): void {
    this.#world.wasm.mote_step(this.#world.at);
  }

  /** Like `update()`, but to a time since the world began, however many steps that takes. */
  advanceTo(time: number): void {
    this.#world.wasm.mote_advance_to(this.#world.at, time);
  }

  /** Steps run so far. */
  get steps(): number {
    return Number(this.#world.wasm.mote_steps(this.#world.at));
  }

  /** Those of the last update, step or advance, in order. */
  events(): api.WorldEvent[] {
    return readEvents(this.#world);
  }

  /** Events that were dropped for exceeding `maxEvents`. */
  get lostEvents(): number {
    return Number(this.#world.wasm.mote_lost_events(this.#world.at));
  }

  /** Totals over every instance of an effect: of one emitter, or of all. */
  counts(effect: Effect, emitter?: string | number): api.Counts {
    const { at } = this.#load(effect);
    const all = emitter === undefined;
    return this.#world.counts(at, all ? effect.emitters.keys() : [effect.emitterIndex(emitter)]);
  }

  /** Copies of an effect's live particles. To draw them, `collect()` is far quicker. */
  particles(effect: Effect): api.Particle[] {
    return readParticles(this.#world, this.#load(effect).at);
  }

  /** What to draw, in order. */
  collect(options: api.DrawOptions = {}): api.DrawList {
    return collect(this.#world, this.#list, options);
  }

  /** @internal What the C API's renderer needs to draw the last list, with an effect's `[post]`. */
  forRenderer(post?: Effect) {
    return { engine: this.#world.engine, list: this.#list, postAt: post && this.#load(post).at };
  }

  addField(options: api.FieldOptions): Field {
    return new Field(this.#world, options);
  }

  addCollider(options: api.ColliderOptions): Collider {
    return new Collider(this.#world, options);
  }

  /** Keeps this share of all births, from 0 to 1. */
  setDensity(density: number, cosmeticOnly = false): void {
    this.#world.wasm.mote_set_density(this.#world.at, density, cosmeticOnly);
  }

  /** Lets cosmetic instances sleep that cannot reach `view`. With none, all are awake. */
  sleepOutside(view?: api.Rect): void {
    const { engine, wasm, at } = this.#world;
    const { left, top, right, bottom } = view ?? {};
    const changes = { left, top, right, bottom };
    engine.call(() =>
      wasm.mote_sleep_outside(at, view ? rectStruct.make(engine.heap, changes) : 0),
    );
  }

  /** Subtracts (x, y) from every position. Floats lose precision far from the origin. */
  shiftOrigin(x: number, y: number): void {
    this.#world.wasm.mote_shift_origin(this.#world.at, x, y);
  }

  /** A digest of the whole state, as `mote simulate --stats` prints it. */
  hash(): string {
    return this.#world.hash();
  }

  /** A snapshot. It has the same bytes on every machine, and later versions read it. */
  save(): Uint8Array<ArrayBuffer> {
    const { engine, wasm, at } = this.#world;
    return engine.call(() => {
      const size = wasm.mote_save(at, 0, 0);
      const buffer = engine.heap.temporary(size);
      wasm.mote_save(at, buffer, size);
      return engine.heap.bytes(buffer, size).slice();
    });
  }

  /**
   * Restores a snapshot. `effects` are those that play in it and that this world has not loaded. If
   * it throws, nothing has changed.
   */
  restore(snapshot: Uint8Array, effects: readonly Effect[] = []): void {
    const { engine, wasm, at } = this.#world;
    const { heap } = engine;
    if (!(snapshot instanceof Uint8Array)) throw new TypeError("mote: a snapshot is a Uint8Array");
    for (const effect of effects) this.#load(effect);
    const known = Uint32Array.from(this.#effects.values(), (loaded) => loaded.at);
    engine.call((error) => {
      const list = heap.copy(new Uint8Array(known.buffer));
      wasm.mote_restore(at, heap.copy(snapshot), snapshot.length, list, known.length, error);
    });
  }

  /** Like `save()`, at about the speed of copying. Give it an earlier checkpoint to reuse. */
  checkpoint(reused?: Checkpoint): Checkpoint {
    const { engine, wasm, at } = this.#world;
    const to = reused
      ? this.#own(reused)
      : new Checkpoint(engine.call(wasm.mote_checkpoint_create));
    this.#checkpoints.add(to);
    engine.call((error) => wasm.mote_save_checkpoint(at, to.at, error));
    return to;
  }

  rollback(checkpoint: Checkpoint): void {
    const { engine, wasm, at } = this.#world;
    engine.call((error) => wasm.mote_rollback(at, this.#own(checkpoint).at, error));
  }

  /** Frees its memory. */
  destroy(): void {
    const { wasm } = this.#simulation;
    this.#simulation.destroy();
    wasm.mote_draw_list_destroy(this.#list);
    for (const { at } of this.#effects.values()) wasm.mote_effect_destroy(at);
    for (const { at } of this.#checkpoints) wasm.mote_checkpoint_destroy(at);
    this.#list = 0;
    this.#effects.clear();
    this.#checkpoints.clear();
  }

  get #world(): Simulation {
    if (this.destroyed) throw new Error("mote: the world has been destroyed");
    return this.#simulation;
  }

  #own(checkpoint: Checkpoint): Checkpoint {
    if (this.#checkpoints.has(checkpoint)) return checkpoint;
    throw new TypeError("mote: that is not a checkpoint of this world");
  }

  #load(effect: Effect): Loaded {
    let loaded = this.#effects.get(effect);
    if (loaded) return loaded;
    if (!(effect instanceof Effect)) {
      throw new TypeError(`mote: an effect comes from await loadEffect(), not ${String(effect)}`);
    }
    this.#effects.set(effect, (loaded = { effect, at: effect.loadInto(this.#world.engine) }));
    return loaded;
  }
}
