// The frame loop. It runs on animation frames while it is enabled and the canvas is visible.

/** A frame advances time by at most this many seconds, so a hitch causes no jump. */
const maxDelta = 0.1;
const minDeltaLimit = 1 / 60;

/** A scene that needs more seconds than this per frame slows down rather than block the page. */
const frameBudget = 0.04;

export class Clock {
  readonly #tick: (seconds: number) => void;
  readonly #observer: IntersectionObserver;
  #enabled = false;
  #onScreen = true;
  #request: number | undefined;
  #last: number | undefined;
  #deltaLimit = maxDelta;

  constructor(canvas: HTMLCanvasElement, tick: (seconds: number) => void) {
    this.#tick = tick;
    this.#observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? true;
      this.#schedule();
    });
    this.#observer.observe(canvas);
    document.addEventListener("visibilitychange", this.#schedule);
  }

  run(enabled: boolean): void {
    this.#enabled = enabled;
    this.#schedule();
  }

  destroy(): void {
    this.run(false);
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.#schedule);
  }

  readonly #schedule = () => {
    if (this.#enabled && this.#onScreen && !document.hidden) {
      this.#request ??= requestAnimationFrame(this.#frame);
      return;
    }
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = this.#last = undefined;
  };

  readonly #frame = (now: number) => {
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, this.#deltaLimit);
    this.#last = now;
    this.#request = requestAnimationFrame(this.#frame);
    const start = performance.now();
    this.#tick(seconds);
    const cost = Math.max((performance.now() - start) / 1000, 1e-4);
    const affordable = (Math.max(seconds, minDeltaLimit) * frameBudget) / cost;
    this.#deltaLimit = Math.min(Math.max(affordable, minDeltaLimit), maxDelta);
  };
}
