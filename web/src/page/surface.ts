// Where a player draws. A browser allows a page only a few WebGL contexts. The first canvases get
// their own, which spares a background the copy of every frame, and all the others share one.

import { Context } from "./context.js";
import { SharedSurface } from "./shared-surface.js";

export interface Surface {
  readonly context: Context;
  /** Settles once a context that an earlier player released is back. */
  readonly ready?: Promise<unknown> | undefined;
  /** Calls `render`, which replaces the picture. */
  draw(opaque: boolean, render: () => void): void;
  destroy(): void;
}

const maxOwnContexts = 4;

/** A canvas keeps the kind of context that it first had. */
const kinds = new WeakMap<HTMLCanvasElement, new (canvas: HTMLCanvasElement) => Surface>();
let ownContexts: WeakRef<WebGL2RenderingContext>[] = [];

const inUse = new WeakSet<HTMLCanvasElement>();

/** For each canvas whose context was released, a function that restores it. */
const restorers = new WeakMap<HTMLCanvasElement, () => Promise<unknown>>();

function nextEvent(canvas: HTMLCanvasElement, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event) => {
      event.preventDefault(); // or a lost context can never be restored
      setTimeout(resolve); // after the browser has seen preventDefault()
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

class OwnSurface implements Surface {
  readonly context: Context;
  readonly ready: Promise<unknown> | undefined;

  constructor(canvas: HTMLCanvasElement) {
    const { gl } = (this.context = new Context(canvas));
    if (gl.isContextLost() && !restorers.has(canvas)) {
      throw new Error("mote: this canvas has lost its WebGL context; mount on a new one");
    }
    this.ready = restorers.get(canvas)?.();
    inUse.add(canvas);
    if (!ownContexts.some((known) => known.deref() === gl)) ownContexts.push(new WeakRef(gl));
  }

  draw(opaque: boolean, render: () => void): void {
    const { gl } = this.context;
    this.context.draw([0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight], opaque, render);
  }

  destroy(): void {
    const { canvas } = this.context;
    this.context.deleteObjects();
    inUse.delete(canvas);
    // A canvas that stays on the page keeps its context, since browsers show a lost one as broken.
    queueMicrotask(() => {
      if (!canvas.isConnected && !inUse.has(canvas)) this.#release();
    });
  }

  /** Otherwise the context would count until it is garbage collected. */
  #release(): void {
    const { canvas, gl } = this.context;
    const extension = gl.getExtension("WEBGL_lose_context");
    if (!extension) return;
    const lost = nextEvent(canvas, "webglcontextlost");
    let restored: Promise<unknown> | undefined;
    const restore = () => {
      extension.restoreContext();
      return nextEvent(canvas, "webglcontextrestored");
    };
    restorers.set(canvas, () => (restored ??= lost.then(restore)));
    extension.loseContext();
  }
}

export function createSurface(canvas: HTMLCanvasElement): Surface {
  ownContexts = ownContexts.filter((gl) => gl.deref()?.isContextLost() === false);
  const Kind =
    kinds.get(canvas) ?? (ownContexts.length < maxOwnContexts ? OwnSurface : SharedSurface);
  const surface = new Kind(canvas);
  kinds.set(canvas, Kind);
  return surface;
}
