// Counts what a page holds, for the tests of leaks.

import type { Page } from "playwright-core";
import type { Exports } from "../src/engine/exports.js";

declare global {
  /** What the page has opened and not yet closed. */
  const countResources: () => Record<string, number>;
  /** What the largest engine has allocated, to within its small gaps. */
  const engineBytes: () => number;
}

/** Runs in the page. */
export function installCounters() {
  const open = { observers: new Set(), frames: new Set(), glObjects: new Set() };
  const engines: WeakRef<Exports>[] = [];
  const contexts: WeakRef<WebGL2RenderingContext>[] = [];
  /** Calls `observe` with the receiver, first argument and result of each call of a method. */
  const watch = (owner: object, method: string, observe: (...parts: unknown[]) => unknown) => {
    const original = Reflect.get(owner, method) as (...all: unknown[]) => unknown;
    Reflect.set(owner, method, function (this: unknown, ...all: unknown[]) {
      const result = original.apply(this, all);
      observe(this, all[0], result);
      return result;
    });
  };
  for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
    watch(prototype, "observe", (observer) => open.observers.add(observer));
    watch(prototype, "disconnect", (observer) => open.observers.delete(observer));
  }
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      open.frames.delete(id);
      callback(time);
    });
    open.frames.add(id);
    return id;
  };
  watch(window, "cancelAnimationFrame", (_, id) => open.frames.delete(id));
  for (const kind of ["Buffer", "Framebuffer", "Program", "Shader", "Texture", "VertexArray"]) {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      if (!(`create${kind}` in prototype)) continue;
      watch(prototype, `create${kind}`, (_, __, object) => open.glObjects.add(object));
      watch(prototype, `delete${kind}`, (_, object) => open.glObjects.delete(object));
    }
  }
  watch(HTMLCanvasElement.prototype, "getContext", (_, __, gl) => {
    if (gl instanceof WebGL2RenderingContext && !contexts.some((known) => known.deref() === gl))
      contexts.push(new WeakRef(gl));
  });
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(original, [module, imports]: [WebAssembly.Module, WebAssembly.Imports]) {
      const instance = new original(module, imports);
      if (instance.exports.memory) engines.push(new WeakRef(instance.exports as never));
      return instance;
    },
  });
  // It fills the free memory with small blocks, and counts them.
  const engineBytes = () => {
    const [wasm] = engines
      .flatMap((engine) => engine.deref() ?? [])
      .sort((a, b) => b.memory.buffer.byteLength - a.memory.buffer.byteLength);
    if (!wasm) throw new Error("there is no engine");
    const [size, overhead, end] = [56, 8, wasm.memory.buffer.byteLength];
    const blocks = [wasm.malloc(size)];
    while ((blocks.at(-1) ?? 0) < end) blocks.push(wasm.malloc(size));
    for (const block of blocks) wasm.free(block);
    return end - blocks.length * (size + overhead);
  };
  const countResources = () => ({
    observers: open.observers.size,
    frames: open.frames.size,
    glObjects: open.glObjects.size,
    contexts: contexts.filter((gl) => gl.deref()?.isContextLost() === false).length,
    memories: engines.filter((engine) => engine.deref()).length,
  });
  Object.assign(globalThis, { countResources, engineBytes });
}

export async function measureResources(page: Page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
  );
  // What one collection finalises, the next one frees.
  for (let i = 0; i < 3; i++) await session.send("HeapProfiler.collectGarbage");
  const { jsEventListeners: listeners, nodes } = await session.send("Memory.getDOMCounters");
  const { usedSize: heap } = await session.send("Runtime.getHeapUsage");
  return { counts: { ...(await page.evaluate(() => countResources())), listeners, nodes }, heap };
}
