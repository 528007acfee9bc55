import { Clock } from "./clock.js";
import type { Exports } from "./engine.js";
import { Layout, type Size } from "./layout.js";
import { load, start, type Loaded } from "./load.js";
import { checkPointer, PointerControl } from "./pointer.js";
import { Surface } from "./surface.js";
import type * as api from "./types.js";

const maxTime = 1e6;

/** The time limit, in milliseconds, for simulating the still picture of reduced motion. */
const stillBudget = 250;

const players = new WeakMap<HTMLCanvasElement, api.Player>();

function checkFit(fit: string): void {
  if (["contain", "cover", "none"].includes(fit)) return;
  throw new TypeError(`mote: fit must be contain, cover or none, not "${fit}"`);
}

/** Advances toward a representative moment of the scene, and returns the time to draw. */
function findStill(wasm: Exports): number {
  const target = Math.min(wasm.duration() / 3, 3);
  const deadline = performance.now() + stillBudget;
  // The last quarter of a second is left to the renderer, for the afterimage.
  for (let time = 0; time < target - 0.25; time += 1 / 60) {
    wasm.advance(time);
    if (performance.now() > deadline) return time;
  }
  return target;
}

class CanvasPlayer implements api.Player {
  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #layout: Layout;
  readonly #clock: Clock;
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Aborted by destroy(), which removes the listeners. */
  readonly #lifetime = new AbortController();
  #onFrame: api.MountOptions["onFrame"];
  #loading: AbortController | undefined;
  #loaded: Loaded | undefined;
  #control: PointerControl | undefined;
  #size: Size = { width: 0, height: 0 };
  #fit: api.Fit;
  #opaque: boolean;
  #pointer: api.Pointer;
  /** The state that play() or pause() last requested, or undefined if neither was called. */
  #wantsPause: boolean | undefined;
  #attached = false;
  #time = 0;

  constructor(canvas: HTMLCanvasElement, options: api.MountOptions) {
    this.#canvas = canvas;
    this.#fit = options.fit ?? "contain";
    this.#opaque = options.opaque ?? false;
    this.#pointer = options.pointer ?? "none";
    this.#onFrame = options.onFrame;
    this.#wantsPause = options.autoplay === false ? true : undefined;
    this.#surface = new Surface(canvas);
    this.#layout = new Layout(canvas, () => {
      this.#resize();
    });
    this.#clock = new Clock(canvas, (seconds) => {
      this.#draw(this.#time + seconds);
    });

    const listen = (target: EventTarget | undefined, type: string, listener: EventListener) =>
      target?.addEventListener(type, listener, { signal: this.#lifetime.signal });
    listen(options.signal, "abort", () => {
      this.destroy();
    });
    listen(this.#reducedMotion, "change", () => {
      this.#updateClock();
    });
    listen(canvas, "webglcontextlost", (event) => {
      event.preventDefault(); // which lets the browser restore it
      this.#detach();
      this.#surface.deleteObjects();
      this.#updateClock();
    });
    listen(canvas, "webglcontextrestored", () => {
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
    if (opaque !== this.#opaque) this.#detach(); // the afterimage holds the old background
    this.#opaque = opaque;
    this.#draw();
  }

  get pointer(): api.Pointer {
    return this.#pointer;
  }

  set pointer(pointer: api.Pointer) {
    checkPointer(pointer);
    const control = this.#loaded && this.#createControl(this.#loaded, pointer);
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
    return this.#loaded?.engine.wasm.particles() ?? 0;
  }

  get warnings(): readonly api.Diagnostic[] {
    return this.#loaded?.warnings ?? [];
  }

  play(): void {
    this.#wantsPause = false;
    this.#updateClock();
  }

  pause(): void {
    this.#wantsPause = true;
    this.#updateClock();
  }

  seek(time: number): void {
    if (!(time >= 0 && time <= maxTime)) {
      throw new RangeError(`mote: a time must be from 0 to ${maxTime} seconds, not ${time}`);
    }
    if (this.#loaded && time < this.#time) start(this.#loaded);
    this.#draw(time);
  }

  burst(at: api.Point = { x: 0, y: 0 }, { emitter = "", count }: api.BurstOptions = {}): void {
    if (count !== undefined && !(count >= 0)) {
      throw new RangeError(`mote: a count must be at least 0, not ${count}`);
    }
    const spawnCount = Math.round(Math.min(count ?? 0, 1e8));
    if (!this.#loaded || this.paused || (count !== undefined && spawnCount === 0)) return;
    const { x, y } = "clientX" in at ? this.#layout.toScene(at.clientX, at.clientY, this.#fit) : at;
    if (!Number.isFinite(x + y)) return;
    if (!this.#loaded.engine.burst(x, y, emitter, spawnCount)) {
      throw new RangeError(`mote: the scene has no emitter named "${emitter}"`);
    }
    this.#updateClock();
  }

  setParam(name: string, value: api.ParamValue): void {
    this.#loaded?.engine.setParam(name, value);
    this.#updateClock();
  }

  setVariant(name: string): void {
    this.#loaded?.engine.setVariant(name);
    this.#updateClock();
  }

  async load(scene: api.Scene, options: api.SceneOptions = {}): Promise<void> {
    this.#lifetime.signal.throwIfAborted();
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const loaded = await load(scene, { ...options }, this.#surface, signal);
    signal.throwIfAborted();
    const control = this.#createControl(loaded, this.#pointer);

    this.#detach();
    this.#control?.destroy();
    this.#control = control;
    this.#loaded = loaded;
    const { wasm } = loaded.engine;
    const center = { x: wasm.centerX(), y: wasm.centerY() };
    this.#layout.setScene({ width: wasm.width(), height: wasm.height() }, center, wasm.scale());
    this.#size = this.#layout.measure();
    this.#draw(this.#wantsPause === undefined && this.paused ? findStill(wasm) : 0);
  }

  hash(): string {
    return this.#loaded?.engine.hash() ?? "";
  }

  destroy(): void {
    if (this.#lifetime.signal.aborted) return;
    this.#lifetime.abort();
    this.#loading?.abort();
    this.#control?.destroy();
    this.#clock.destroy();
    this.#detach();
    this.#surface.deleteObjects();
    this.#layout.destroy();
    this.#loaded = this.#control = this.#onFrame = undefined;
    const canvas = this.#canvas;
    players.delete(canvas);
    // A canvas that stays on the page keeps its context, since browsers show a lost one as broken.
    queueMicrotask(() => {
      if (!canvas.isConnected && !players.has(canvas)) this.#surface.releaseContext();
    });
  }

  #createControl({ engine }: Loaded, pointer: api.Pointer): PointerControl {
    return new PointerControl(pointer, engine, {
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
    this.#clock.run(busy && this.#loaded !== undefined && !this.paused && !this.#surface.lost);
  }

  #resize(): void {
    if (!this.#loaded) return;
    const canvas = this.#canvas;
    const before = [canvas.width, canvas.height, this.#size.width, this.#size.height].join();
    const { width, height } = (this.#size = this.#layout.measure());
    if ([canvas.width, canvas.height, width, height].join() !== before) this.#draw();
  }

  #detach(): void {
    if (this.#attached) this.#loaded?.engine.wasm.detach();
    this.#attached = false;
  }

  #draw(time = this.#time): void {
    if (!this.#loaded) return;
    const { wasm } = this.#loaded.engine;
    this.#time = time;
    try {
      if (!this.#surface.lost) this.#render(wasm);
    } catch (error) {
      // A context can be lost at any moment, and its event comes later.
      if (!this.#surface.lost) {
        this.pause();
        throw error;
      }
    }
    wasm.advance(time);
    this.#updateClock(wasm.keepGoing(time) !== 0);
    if (!this.#surface.lost) this.#onFrame?.(this);
  }

  #render(wasm: Exports): void {
    const { width, height } = this.#layout.view(this.#size, this.#fit);
    this.#surface.draw(this.#opaque, () => {
      if (!this.#attached) wasm.attach();
      this.#attached = true;
      wasm.shoot(this.#time, width / 2, height / 2, this.#opaque);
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
