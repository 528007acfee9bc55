import { glImports } from "../engine/gl-imports.js";
import { sharedEngine } from "../engine/modules.js";
import type * as api from "../types.js";
import type { Effect } from "../world/effect.js";
import { load } from "../world/load.js";
import type { Vec2 } from "../world/types.js";
import { checkSeed } from "../world/values.js";
import { Clock } from "./clock.js";
import { Layout, type Size } from "./layout.js";
import { Playback } from "./playback.js";
import { checkPointer, loadPointer, PointerControl } from "./pointer.js";
import { createSurface, type Surface } from "./surface.js";

const maxTime = 1e6;

/** The time limit, in milliseconds, for simulating the still picture of reduced motion. */
const stillBudget = 250;

const players = new WeakMap<HTMLCanvasElement, api.Player>();

function checkFit(fit: string): void {
  if (["contain", "cover", "none"].includes(fit)) return;
  throw new TypeError(`mote: fit must be contain, cover or none, not "${fit}"`);
}

/** Advances toward a representative moment of the scene, and returns the time to draw. */
function findStill(playback: Playback): number {
  const target = Math.min(playback.effect.canvas.duration / 3, 3);
  const deadline = performance.now() + stillBudget;
  // The last quarter of a second is left to the renderer, for the afterimage.
  for (let time = 0; time < target - 0.25; time += 1 / 60) {
    playback.advance(time);
    if (performance.now() > deadline) return time;
  }
  return target;
}

export class CanvasPlayer implements api.Player {
  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #layout: Layout;
  readonly #clock: Clock;
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Aborted by destroy(), which removes the listeners. */
  readonly #lifetime = new AbortController();
  #onFrame: api.MountOptions["onFrame"];
  #loading: AbortController | undefined;
  #playback: Playback | undefined;
  #control: PointerControl | undefined;
  #size: Size = { width: 0, height: 0 };
  #fit: api.Fit;
  #opaque: boolean;
  #pointer: api.Pointer;
  /** The state that play() or pause() last requested, or undefined if neither was called. */
  #wantsPause: boolean | undefined;
  #time = 0;

  constructor(canvas: HTMLCanvasElement, options: api.MountOptions) {
    this.#canvas = canvas;
    this.#fit = options.fit ?? "contain";
    this.#opaque = options.opaque ?? false;
    this.#pointer = options.pointer ?? "none";
    this.#onFrame = options.onFrame;
    this.#wantsPause = options.autoplay === false ? true : undefined;
    this.#surface = createSurface(canvas);
    this.#layout = new Layout(canvas, () => {
      this.#resize();
    });
    this.#clock = new Clock(canvas, {
      tick: (seconds) => this.#advance(this.#time + seconds),
      ticked: () => this.#notify(),
    });

    const listen = (target: EventTarget | undefined, type: string, listener: EventListener) =>
      target?.addEventListener(type, listener, { signal: this.#lifetime.signal });
    listen(options.signal, "abort", () => {
      this.destroy();
    });
    listen(this.#reducedMotion, "change", () => {
      this.#updateClock();
    });
    const { context } = this.#surface;
    listen(context.canvas, "webglcontextlost", (event) => {
      event.preventDefault(); // which lets the browser restore it
      this.#playback?.detach();
      context.deleteObjects();
      this.#updateClock();
    });
    listen(context.canvas, "webglcontextrestored", () => {
      this.#draw();
    });
  }

  get fit(): api.Fit {
    return this.#fit;
  }

  set fit(fit: api.Fit) {
    checkFit(fit);
    this.#fit = fit;
    this.#draw();
  }

  get opaque(): boolean {
    return this.#opaque;
  }

  set opaque(opaque: boolean) {
    // The afterimage holds the old background.
    if (opaque !== this.#opaque) this.#playback?.detach();
    this.#opaque = opaque;
    this.#draw();
  }

  get pointer(): api.Pointer {
    return this.#pointer;
  }

  set pointer(pointer: api.Pointer) {
    checkPointer(pointer);
    const control = this.#playback && this.#createControl(this.#playback, pointer);
    this.#control?.release();
    this.#control?.destroy();
    this.#control = control;
    this.#pointer = pointer;
  }

  get paused(): boolean {
    return this.#wantsPause ?? this.#reducedMotion.matches;
  }

  get time(): number {
    return this.#time;
  }

  get particles(): number {
    return this.#playback?.particles ?? 0;
  }

  get warnings(): readonly api.Diagnostic[] {
    return this.#playback?.effect.warnings ?? [];
  }

  play(): void {
    this.#wantsPause = false;
    this.#updateClock();
  }

  pause(): void {
    this.#wantsPause = true;
    this.#updateClock();
  }

  /** Undoes play() and pause(), so that the user's preference for reduced motion decides. */
  autoplay(): void {
    this.#wantsPause = undefined;
    if (this.#playback && this.paused && this.#time === 0) this.#draw(findStill(this.#playback));
    this.#updateClock();
  }

  seek(time: number): void {
    if (!(time >= 0 && time <= maxTime)) {
      throw new RangeError(`mote: a time must be from 0 to ${maxTime} seconds, not ${time}`);
    }
    if (this.#playback && time < this.#time) this.#playback.restart();
    this.#draw(time);
  }

  burst(at: api.Point = { x: 0, y: 0 }, { emitter = "", count }: api.BurstOptions = {}): void {
    if (count !== undefined && !(count >= 0)) {
      throw new RangeError(`mote: a count must be at least 0, not ${count}`);
    }
    const spawnCount = count && Math.round(Math.min(count, 1e8));
    if (!this.#playback || this.paused || spawnCount === 0) return;
    const position = this.#toScene(at);
    if (!Number.isFinite(position.x + position.y)) return;
    this.#playback.burst(position, emitter, spawnCount);
    this.#updateClock();
  }

  setParam(name: string, value: api.ParamValue): void {
    this.#playback?.setParam(name, value);
    this.#updateClock();
  }

  setVariant(name: string): void {
    this.#playback?.setVariant(name);
    this.#updateClock();
  }

  async load(scene: api.Scene, options: api.SceneOptions = {}): Promise<void> {
    this.#lifetime.signal.throwIfAborted();
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    checkSeed(options.seed);
    const { loop = false, idle = false, seed, variant = "", params = {} } = options;
    const own = { loop, idle, variant, params, ...(seed === undefined ? {} : { seed }) };
    const start = (effect: Effect) => new Playback(sharedEngine(), effect, own);
    const pointerLoaded = loadPointer(this.#pointer).catch(() => undefined); // its control retries
    await this.#surface.ready;
    const playback = await load(scene, "page", start, signal);
    await pointerLoaded;
    let control: PointerControl;
    try {
      signal.throwIfAborted();
      control = this.#createControl(playback, this.#pointer);
    } catch (error) {
      playback.destroy();
      throw error;
    }

    this.#playback?.destroy();
    this.#control?.destroy();
    this.#control = control;
    this.#playback = playback;
    const { canvas } = playback.effect;
    this.#layout.setScene(canvas, canvas.center, canvas.scale);
    this.#size = this.#layout.measure();
    this.#draw(this.#wantsPause === undefined && this.paused ? findStill(playback) : 0);
  }

  hash(): string {
    return this.#playback?.hash() ?? "";
  }

  destroy(): void {
    if (this.#lifetime.signal.aborted) return;
    this.#lifetime.abort();
    this.#loading?.abort();
    this.#control?.destroy();
    this.#clock.destroy();
    this.#playback?.destroy();
    this.#surface.destroy();
    this.#layout.destroy();
    this.#playback = this.#control = this.#onFrame = undefined;
    players.delete(this.#canvas);
  }

  get #lost(): boolean {
    return this.#surface.context.gl.isContextLost();
  }

  #toScene(at: api.Point): Vec2 {
    const event = at as Partial<MouseEvent>;
    const byKeyboard = event.type === "click" ? event.detail === 0 : !("clientX" in at);
    if (byKeyboard && event.target instanceof Element) {
      const { left, top, width, height } = event.target.getBoundingClientRect();
      return this.#layout.toScene(left + width / 2, top + height / 2, this.#fit);
    }
    return "clientX" in at ? this.#layout.toScene(at.clientX, at.clientY, this.#fit) : (at as Vec2);
  }

  #createControl(playback: Playback, pointer: api.Pointer): PointerControl {
    return new PointerControl(pointer, playback, {
      toScene: ({ clientX, clientY }) => {
        const position = this.#layout.toScene(clientX, clientY, this.#fit);
        return position.inside ? position : undefined;
      },
      burst: (at) => {
        this.burst(at);
      },
      updateClock: () => {
        this.#updateClock();
      },
    });
  }

  #updateClock(busy = true): void {
    this.#clock.run(busy && this.#playback !== undefined && !this.paused && !this.#lost);
  }

  #resize(): void {
    if (!this.#playback) return;
    const canvas = this.#canvas;
    const before = [canvas.width, canvas.height, this.#size.width, this.#size.height].join();
    const { width, height } = (this.#size = this.#layout.measure());
    if ([canvas.width, canvas.height, width, height].join() !== before) this.#draw();
  }

  #draw(time = this.#time): void {
    this.#advance(time);
    this.#notify();
  }

  #advance(time: number): void {
    const playback = this.#playback;
    if (!playback) return;
    this.#time = time;
    try {
      if (!this.#lost) this.#render(playback);
    } catch (error) {
      // A context can be lost at any moment, and its event comes later.
      if (!this.#lost) {
        this.pause();
        throw error;
      }
    }
    playback.advance(time);
    this.#updateClock(playback.keepGoing(time));
  }

  #notify(): void {
    if (this.#playback && !this.#lost) this.#onFrame?.(this);
  }

  #render(playback: Playback): void {
    const view = this.#layout.view(this.#size, this.#fit);
    const { context } = this.#surface;
    this.#surface.draw(this.#opaque, () => {
      playback.shoot(this.#time, view, this.#opaque, ({ heap }) => glImports(context, heap));
    });
  }
}

/**
 * Plays a scene on a canvas, replacing any that is playing there. Resolves once the first picture
 * is drawn. Rejects with a {@link SceneError} if the scene cannot be fetched or is invalid.
 */
export async function mount(
  canvas: HTMLCanvasElement,
  scene: api.Scene,
  options: api.MountOptions = {},
): Promise<api.Player> {
  if (typeof HTMLCanvasElement === "undefined") throw new Error("mote: mount() needs a browser");
  if (!(canvas instanceof HTMLCanvasElement)) {
    throw new TypeError(`mote: mount() needs a <canvas> element, not ${String(canvas)}`);
  }
  checkFit(options.fit ?? "contain");
  checkPointer(options.pointer ?? "none");
  options.signal?.throwIfAborted();
  players.get(canvas)?.destroy();
  const player = new CanvasPlayer(canvas, options);
  players.set(canvas, player);
  try {
    await player.load(scene, options);
    return player;
  } catch (error) {
    player.destroy();
    throw error;
  }
}
