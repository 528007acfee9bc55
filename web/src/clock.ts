// When to draw: on every animation frame, while there is something to show and someone to see it.

/** A frame moves time on by no more than this, in seconds, so a hitch makes no jump. */
const longestStride = 0.1;
const shortestStride = 1 / 60;

/** A scene that would take longer than this for a frame runs slow rather than block the page. */
const frameBudget = 0.04;

export class Clock {
  readonly #tick: (seconds: number) => void;
  readonly #observer: IntersectionObserver;
  #wanted = false;
  #onScreen = true;
  #request: number | undefined;
  #last: number | undefined;
  #stride = longestStride;

  constructor(canvas: HTMLCanvasElement, tick: (seconds: number) => void) {
    this.#tick = tick;
    this.#observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? true;
      this.#schedule();
    });
    this.#observer.observe(canvas);
    document.addEventListener("visibilitychange", this.#schedule);
  }

  run(wanted: boolean): void {
    this.#wanted = wanted;
    this.#schedule();
  }

  destroy(): void {
    this.run(false);
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.#schedule);
  }

  readonly #schedule = () => {
    if (this.#wanted && this.#onScreen && !document.hidden) {
      this.#request ??= requestAnimationFrame(this.#frame);
      return;
    }
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = this.#last = undefined;
  };

  readonly #frame = (now: number) => {
    const seconds = Math.min((now - (this.#last ?? now)) / 1000, this.#stride);
    this.#last = now;
    this.#request = requestAnimationFrame(this.#frame);
    const start = performance.now();
    this.#tick(seconds);
    const cost = Math.max((performance.now() - start) / 1000, 1e-4);
    const affordable = (Math.max(seconds, shortestStride) * frameBudget) / cost;
    this.#stride = Math.min(Math.max(affordable, shortestStride), longestStride);
  };
}
