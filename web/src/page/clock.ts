// The frame loop. One animation frame serves all the clocks that are enabled and whose canvases are
// visible.

import { inOneBatch } from "./shared-surface.js";

/** A frame advances time by at most this many seconds, so a hitch causes no jump. */
const maxDelta = 0.1;
const minDeltaLimit = 1 / 60;

/** Scenes that need more seconds than this per frame slow down rather than block the page. */
const frameBudget = 0.04;

export interface Ticking {
  /** Advances and draws. It must not call the page's code, whose drawing would be deferred. */
  tick(seconds: number): void;
  /** Called once every picture of the frame is on its canvas. */
  ticked(): void;
}

/** Each with the time of its last frame. */
const running = new Map<Ticking, number | undefined>();
let request: number | undefined;
let deltaLimit = maxDelta;

/** An error in one does not stop the others. */
function forEach(all: readonly Ticking[], call: (one: Ticking) => void): void {
  for (const one of all) {
    try {
      call(one);
    } catch (error) {
      reportError(error);
    }
  }
}

function frame(now: number): void {
  request = requestAnimationFrame(frame);
  const due = [...running.keys()];
  const start = performance.now();
  let longest = minDeltaLimit;
  inOneBatch(() =>
    forEach(due, (one) => {
      const seconds = Math.min((now - (running.get(one) ?? now)) / 1000, deltaLimit);
      longest = Math.max(longest, seconds);
      running.set(one, now);
      one.tick(seconds);
    }),
  );
  const cost = Math.max((performance.now() - start) / 1000, 1e-4);
  deltaLimit = Math.min(Math.max((longest * frameBudget) / cost, minDeltaLimit), maxDelta);
  forEach(due, (one) => one.ticked());
}

export class Clock {
  readonly #ticking: Ticking;
  readonly #observer: IntersectionObserver;
  #enabled = false;
  #onScreen = true;

  constructor(canvas: HTMLCanvasElement, ticking: Ticking) {
    this.#ticking = ticking;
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
      running.set(this.#ticking, running.get(this.#ticking));
      request ??= requestAnimationFrame(frame);
      return;
    }
    running.delete(this.#ticking);
    if (running.size > 0 || request === undefined) return;
    cancelAnimationFrame(request);
    request = undefined;
    deltaLimit = maxDelta;
  };
}
