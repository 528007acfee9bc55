import { Clock } from "./clock.js";
import type { Exports } from "./engine.js";
import { Layout, type Size } from "./layout.js";
import { load, type Loaded } from "./load.js";
import { checkPointer, PointerControl } from "./pointer.js";
import { Surface } from "./surface.js";
import type * as api from "./types.js";

const latestTime = 1e6;

/** The still picture for reduced motion stops short of its moment after this many milliseconds. */
const stillBudget = 250;

const players = new WeakMap<HTMLCanvasElement, api.Player>();

function checkFit(fit: string): void {
  if (["contain", "cover", "none"].includes(fit)) return;
  throw new TypeError(`mote: fit must be contain, cover or none, not "${fit}"`);
}

function start({ engine, options }: Loaded): void {
  engine.wasm.start(options.seed ?? -1, options.loop ?? false, options.idle ?? false);
}

/** Runs toward a moment that shows what the scene is like, and returns the time to draw. */
function findStill(wasm: Exports): number {
  const moment = Math.min(wasm.duration() / 3, 3);
  const deadline = performance.now() + stillBudget;
  // The last quarter of a second is left to the renderer, for the afterimage.
  for (let time = 0; time < moment - 0.25; time += 1 / 60) {
    wasm.advance(time);
    if (performance.now() > deadline) return time;
  }
  return moment;
}

class CanvasPlayer implements api.Player {
  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #layout: Layout;
  readonly #clock: Clock;
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Aborted by destroy(), which removes the listeners. */
  readonly #life = new AbortController();
  #onFrame: api.MountOptions["onFrame"];
  #loading: AbortController | undefined;
  #loaded: Loaded | undefined;
  #control: PointerControl | undefined;
  #size: Size = { width: 0, height: 0 };
  #fit: api.Fit;
  #opaque: boolean;
  #pointer: api.Pointer;
  /** What play() or pause() last asked for, if either has. */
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
      target?.addEventListener(type, listener, { signal: this.#life.signal });
    listen(options.signal, "abort", () => {
      this.destroy();
    });
    listen(this.#reducedMotion, "change", () => {
      this.#wake();
    });
    listen(canvas, "webglcontextlost", (event) => {
      event.preventDefault(); // which asks for it back
      this.#detach();
      this.#surface.empty();
      this.#wake();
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
    const control = this.#loaded && this.#controlFor(this.#loaded, pointer);
    this.#control?.letGo();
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
    this.#wake();
  }

  pause(): void {
    this.#wantsPause = true;
    this.#wake();
  }

  seek(time: number): void {
    if (!(time >= 0 && time <= latestTime)) {
      throw new RangeError(`mote: a time must be from 0 to ${latestTime} seconds, not ${time}`);
    }
    if (this.#loaded && time < this.#time) start(this.#loaded);
    this.#draw(time);
  }

  burst(at: api.Point = { x: 0, y: 0 }, { emitter = "", count }: api.BurstOptions = {}): void {
    if (count !== undefined && !(count >= 0)) {
      throw new RangeError(`mote: a count must be at least 0, not ${count}`);
    }
    const births = Math.round(Math.min(count ?? 0, 1e8));
    if (!this.#loaded || this.paused || (count !== undefined && births === 0)) return;
    const { x, y } = "clientX" in at ? this.#layout.locate(at.clientX, at.clientY, this.#fit) : at;
    if (!Number.isFinite(x + y)) return;
    if (!this.#loaded.engine.burst(x, y, emitter, births)) {
      throw new RangeError(`mote: the scene has no emitter named "${emitter}"`);
    }
    this.#wake();
  }

  async load(scene: api.Scene, options: api.SceneOptions = {}): Promise<void> {
    this.#life.signal.throwIfAborted();
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const loaded = await load(scene, { ...options }, this.#surface, signal);
    signal.throwIfAborted();
    start(loaded);
    const control = this.#controlFor(loaded, this.#pointer);

    this.#detach();
    this.#control?.destroy();
    this.#control = control;
    this.#loaded = loaded;
    const { wasm } = loaded.engine;
    const center = { x: wasm.centerX(), y: wasm.centerY() };
    this.#layout.show({ width: wasm.width(), height: wasm.height() }, center);
    this.#size = this.#layout.measure();
    this.#draw(this.#wantsPause === undefined && this.paused ? findStill(wasm) : 0);
  }

  hash(): string {
    return this.#loaded?.engine.hash() ?? "";
  }

  destroy(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#loading?.abort();
    this.#control?.destroy();
    this.#clock.destroy();
    this.#detach();
    this.#surface.empty();
    this.#layout.destroy();
    this.#loaded = this.#control = this.#onFrame = undefined;
    const canvas = this.#canvas;
    players.delete(canvas);
    // A canvas that stays on the page keeps its empty context: a lost one is painted as a fault.
    queueMicrotask(() => {
      if (!canvas.isConnected && !players.has(canvas)) this.#surface.giveUp();
    });
  }

  #controlFor({ engine }: Loaded, pointer: api.Pointer): PointerControl {
    return new PointerControl(pointer, engine, {
      locate: ({ clientX, clientY }) => {
        const place = this.#layout.locate(clientX, clientY, this.#fit);
        return place.inside ? place : undefined;
      },
      burst: (at) => {
        this.burst(at);
      },
      wake: () => {
        this.#wake();
      },
    });
  }

  #wake(busy = true): void {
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
      if (!this.#surface.lost) this.#paint(wasm);
    } catch (error) {
      // A context can be lost at any moment, and its event comes later.
      if (!this.#surface.lost) {
        this.pause();
        throw error;
      }
    }
    wasm.advance(time);
    this.#wake(wasm.keepGoing(time) !== 0);
    if (!this.#surface.lost) this.#onFrame?.(this);
  }

  #paint(wasm: Exports): void {
    const { width, height } = this.#layout.view(this.#size, this.#fit);
    this.#surface.draw(this.#opaque, () => {
      if (!this.#attached) wasm.attach();
      this.#attached = true;
      wasm.shoot(this.#time, width / 2, height / 2, this.#opaque);
    });
  }
}

/**
 * Plays a scene on a canvas, in place of any that is playing there. It resolves once the first
 * picture is drawn. It rejects with a {@link SceneError} if the scene is at fault.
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
