// Plays one effect for a page, with looping, bursts and the pointer. Without those, its hashes are
// those of `mote simulate`.

import type { Engine, Imports } from "../engine/engine.js";
import { bool, double, float, Struct, uint } from "../engine/struct.js";
import type { ParamValue, SceneOptions } from "../types.js";
import type { Effect } from "../world/effect.js";
import { Simulation } from "../world/simulation.js";
import type { Vec2 } from "../world/types.js";
import { paramStruct, paramValue } from "../world/values.js";
import type { Size } from "./layout.js";

// The records of glue/page.cpp.
const pageStruct = new Struct({ linger: double, speed: double, maxParticles: uint });
const emitterStruct = new Struct({ x: float, y: float, count: uint, bursts: bool, emits: bool });
const vec2Struct = new Struct({ x: float, y: float });

const shotStruct = new Struct({
  structSize: uint,
  left: float,
  top: float,
  right: float,
  bottom: float,
  hasView: bool,
  transparent: bool,
});

export type Force = "attract" | "repel" | "swirl";

const origin: Vec2 = { x: 0, y: 0 };

export class Playback {
  readonly effect: Effect;
  readonly #engine: Engine;
  readonly #options: SceneOptions;
  readonly #page: ReturnType<typeof pageStruct.read>;
  readonly #emitters: ReturnType<typeof emitterStruct.read>[];
  /** The mote_effect with room for bursts, and a copy that emits nothing by itself. */
  readonly #active: number;
  readonly #quiet: number;
  /** They outlast restarts. */
  #params: Record<string, ParamValue> = {};
  #world: Simulation;
  #instance = 0n;
  #idle = false;
  #position = origin;
  #force: bigint | undefined;
  #emptySince: number | undefined;
  #renderer: { readonly at: number; readonly gl: Imports } | undefined;

  constructor(engine: Engine, effect: Effect, options: SceneOptions) {
    const { wasm, heap } = engine;
    this.effect = effect;
    this.#engine = engine;
    this.#options = options;
    const original = effect.loadInto(engine);
    const emitters = heap.temporary(effect.emitters.length * emitterStruct.size);
    this.#page = pageStruct.from(heap, (to) => wasm.web_page_info(original, to, emitters));
    this.#emitters = effect.emitters.map((_, i) =>
      emitterStruct.read(heap, emitters + i * emitterStruct.size),
    );
    const bytes = heap.copy(effect.bytes);
    this.#active = wasm.web_page_effect(original, bytes, effect.bytes.length, false);
    this.#quiet = wasm.web_page_effect(original, bytes, effect.bytes.length, true);
    wasm.mote_effect_destroy(original);
    this.#world = this.#createWorld();
    try {
      // A burst may start this one later, when it is too late to load what that calls.
      this.#instance = this.#world.play(effect, this.#quiet, { ...options, keep: true });
      this.#keepParams();
      this.restart();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  get particles(): number {
    const at = this.#idle ? this.#quiet : this.#active;
    return this.#world.counts(at, this.#emitters.keys()).alive;
  }

  hash(): string {
    return this.#world.hash();
  }

  /** Goes back to time 0. */
  restart(): void {
    this.#world.destroy();
    this.#world = this.#createWorld();
    this.#position = origin;
    this.#force = this.#emptySince = undefined;
    const { idle = false, seed = this.effect.seed } = this.#options;
    this.#play(idle, idle ? this.#options.seed : seed);
    this.#engine.wasm.mote_gl_wipe(this.#renderer?.at ?? 0);
  }

  advance(time: number): void {
    this.#engine.wasm.mote_advance_to(this.#world.at, time);
  }

  /** Call it after advancing to `time`. Returns whether the picture may still change. */
  keepGoing(time: number): boolean {
    if (this.#options.loop && !this.#playing) this.#play(false);
    const busy = this.#idle ? this.particles > 0 : this.#playing;
    this.#emptySince = busy ? undefined : (this.#emptySince ?? time);
    return time - (this.#emptySince ?? time) < this.#page.linger;
  }

  setParam(name: string, value: ParamValue): void {
    this.#world.setParam(this.effect, this.#instance, name, value);
    this.#params[name] = typeof value === "object" ? { x: value.x, y: value.y } : value;
    this.#emptySince = undefined;
  }

  setVariant(name: string): void {
    // Only an instance knows a variant's values, and the playing one may have finished.
    const [world, instance] = [this.#world, this.#instance];
    this.#world = this.#createWorld(1);
    try {
      this.#instance = this.#world.play(this.effect, this.#quiet, {
        keep: true,
        params: this.#params,
      });
      this.#world.setVariant(this.effect, this.#instance, name);
      this.#keepParams();
    } finally {
      this.#world.destroy();
      [this.#world, this.#instance] = [world, instance];
    }
    for (const [param, value] of Object.entries(this.#params)) this.setParam(param, value);
  }

  /** With no name, it is for every emitter that has a burst or, if none has, a rate. */
  burst(at: Vec2, name: string, count?: number): void {
    const named = name ? this.effect.emitterIndex(name) : undefined;
    const kind = (["bursts", "emits"] as const).find((key) => this.#emitters.some((e) => e[key]));
    if (!this.#playing) this.#play(true, this.#options.seed);
    this.#emitters.forEach((emitter, i) => {
      if (named === undefined && kind ? !emitter[kind] : i !== (named ?? 0)) return;
      this.#place({ x: at.x - emitter.x, y: at.y - emitter.y }, true);
      this.#engine.wasm.mote_burst(this.#world.at, this.#instance, i, count ?? emitter.count);
    });
    this.#place(this.#position, true);
  }

  /** Moves the scene so that its first emitter is there, or with no position back to the origin. */
  moveTo(at: Vec2 | undefined, teleport: boolean): void {
    const first = this.#emitters.find(({ emits }) => emits) ?? origin;
    this.#position = at ? { x: at.x - first.x, y: at.y - first.y } : origin;
    this.#place(this.#position, teleport);
  }

  /**
   * Adds, moves or removes the pointer's field. It is strong enough to deflect the scene's fastest
   * particles, and reaches only a part of the canvas. The part for "fields" must be loaded.
   */
  setForce(kind: Force, at: Vec2 | undefined): void {
    if (!at) {
      if (this.#force) this.#engine.wasm.mote_remove_field(this.#world.at, this.#force);
      this.#force = undefined;
      return;
    }
    this.#engine.link();
    const { width, height, scale } = this.effect.canvas;
    const size = Math.min(width, height) / 8 / scale;
    const factor = { attract: size, repel: -size, swirl: 0.6 / size }[kind];
    const type = kind === "swirl" ? "vortex" : "point";
    const strength = factor * this.#page.speed ** 2;
    const field = { type, x: at.x, y: at.y, strength, size, range: 3 * size } as const;
    this.#force = this.#world.setField(field, this.#force);
  }

  /** Throws if the scene has no such field. */
  findField(name: string): number {
    return this.#world.findField(this.#active, name);
  }

  /** Pins one of the scene's own fields, or with no position puts it back. */
  pinField(field: number, at: Vec2 | undefined): void {
    const { wasm, heap } = this.#engine;
    const { x, y } =
      at ??
      this.#engine.call(() =>
        vec2Struct.from(heap, (to) => wasm.web_field_position(this.#active, field, to)),
      );
    wasm.mote_move_field(this.#world.at, this.#instance, field, x, y);
  }

  /** Draws the picture of `time` about the canvas's centre. A new renderer calls `gl`. */
  shoot(time: number, view: Size, opaque: boolean, gl: (engine: Engine) => Imports): void {
    const engine = this.#engine;
    const { wasm, heap } = engine;
    const { x, y } = this.effect.canvas.center;
    const [across, down] = [view.width / 2, view.height / 2];
    const edges = { left: x - across, top: y - down, right: x + across, bottom: y + down };
    if (!this.#renderer) {
      const imports = (engine.gl = gl(engine));
      this.#renderer = { gl: imports, at: engine.call(wasm.web_gl_create) };
    }
    const { at } = this.#renderer;
    engine.gl = this.#renderer.gl;
    engine.call((error) => {
      const changes = { ...edges, hasView: true, transparent: !opaque };
      const options = shotStruct.make(heap, changes, wasm.mote_shot_defaults);
      wasm.mote_gl_shoot(at, this.#world.at, this.#active, time, options, error);
    });
  }

  /** Deletes the renderer, with its afterimage. */
  detach(): void {
    const engine = this.#engine;
    engine.gl = this.#renderer?.gl;
    engine.wasm.mote_gl_destroy(this.#renderer?.at ?? 0);
    engine.gl = this.#renderer = undefined;
  }

  destroy(): void {
    this.detach();
    this.#world.destroy();
    for (const at of [this.#active, this.#quiet]) this.#engine.wasm.mote_effect_destroy(at);
  }

  get #playing(): boolean {
    return this.#engine.wasm.mote_playing(this.#world.at, this.#instance) !== 0;
  }

  #createWorld(maxParticles = this.#page.maxParticles): Simulation {
    const { stepRate } = this.effect;
    return new Simulation(this.#engine, { stepRate, maxParticles, maxInstances: 1 });
  }

  #play(idle: boolean, seed?: number): void {
    const options = { ...this.#position, keep: idle, params: this.#params };
    const at = idle ? this.#quiet : this.#active;
    this.#instance = this.#world.play(
      this.effect,
      at,
      seed === undefined ? options : { ...options, seed },
    );
    this.#idle = idle;
  }

  #place({ x, y }: Vec2, teleport: boolean): void {
    const { wasm } = this.#engine;
    const move = teleport ? wasm.mote_teleport : wasm.mote_move;
    move(this.#world.at, this.#instance, x, y, 0, 1, false);
    this.#emptySince = undefined;
  }

  /** Takes the values of all parameters from the instance. */
  #keepParams(): void {
    const { wasm, heap } = this.#engine;
    this.#engine.call(() => {
      for (const name of Object.keys(this.effect.params)) {
        const param = paramStruct.from(heap, (to) =>
          wasm.mote_get_param(this.#world.at, this.#instance, heap.copy(name), to),
        );
        this.#params[name] = paramValue(param);
      }
    });
  }
}
