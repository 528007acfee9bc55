// Draws the looks that a mesh lacks, with mote's own renderer. That needs WebGL 2, which a game may
// not use, so it draws on a hidden canvas that the game then takes as a texture.

import type { Engine, Imports } from "../engine/engine.js";
import { glImports } from "../engine/gl-imports.js";
import { Context } from "../page/context.js";
import type { Effect, Rect, World } from "../world.js";
import { rectStruct } from "../world/records.js";

const maxSide = 4096;

/** All painters share it. Null if the browser has no WebGL 2. */
let context: Context | null | undefined;
let users = 0;

function usableContext(): Context | null {
  if (context === undefined || context?.gl.isContextLost()) {
    try {
      context = new Context(
        Object.assign(document.createElement("canvas"), { width: 1, height: 1 }),
      );
    } catch {
      context = null;
    }
  }
  return context;
}

export const canPaint = () => usableContext() !== null;

export class Painter {
  #renderer: { engine: Engine; at: number; gl: Imports; context: Context } | undefined;

  /**
   * Draws the world's last list, with `zoom` pixels for each unit. Returns the canvas, and the part
   * of the world that it shows, which includes `visible`.
   */
  paint(world: World, visible: Rect, zoom: number, post?: Effect): [HTMLCanvasElement, Rect] {
    const target = usableContext();
    if (!target) throw new Error("mote needs WebGL 2");
    const { canvas, gl } = target;
    const { left, top } = visible;
    const size = { width: visible.right - left, height: visible.bottom - top };
    const scale = Math.min(zoom, maxSide / Math.max(size.width, size.height));
    for (const side of ["width", "height"] as const) {
      const pixels = Math.ceil(size[side] * scale - 1e-3);
      if (pixels > canvas[side]) canvas[side] = pixels;
    }
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const view = { left, top, right: left + width / scale, bottom: top + height / scale };

    const { engine, list, postAt } = world.forRenderer(post);
    const { wasm, heap } = engine;
    if (this.#renderer?.context !== target) {
      this.destroy();
      const imports = (engine.gl = glImports(target, heap));
      this.#renderer = {
        engine,
        at: engine.call(wasm.web_gl_create),
        gl: imports,
        context: target,
      };
      users++;
    }
    const renderer = this.#renderer;
    target.draw([0, 0, width, height], true, () => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      engine.gl = renderer.gl;
      engine.call((error) => {
        const at = rectStruct.make(heap, view);
        if (postAt) wasm.mote_gl_draw_with_post(renderer.at, list, at, postAt, error);
        else wasm.mote_gl_draw(renderer.at, list, at, error);
      });
    });
    return [canvas, view];
  }

  destroy(): void {
    if (!this.#renderer) return;
    const { engine, at, gl } = this.#renderer;
    this.#renderer = undefined;
    engine.gl = gl;
    engine.call(() => engine.wasm.mote_gl_destroy(at));
    if (--users > 0 || !context) return;
    context.deleteObjects();
    Object.assign(context.canvas, { width: 1, height: 1 });
  }
}
