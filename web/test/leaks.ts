import assert from "node:assert/strict";
import { describe } from "node:test";
import type { Page } from "playwright-core";
import { disc, inBrowser } from "./browser.js";

declare global {
  /** What the page has opened and not yet closed. */
  const countResources: () => Record<string, number>;
}

/** Runs in the page. */
function installCounters() {
  const open = { observers: new Set(), frames: new Set(), glObjects: new Set() };
  const memories: WeakRef<object>[] = [];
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
    const { prototype } = WebGL2RenderingContext;
    watch(prototype, `create${kind}`, (_, __, object) => open.glObjects.add(object));
    watch(prototype, `delete${kind}`, (_, object) => open.glObjects.delete(object));
  }
  watch(HTMLCanvasElement.prototype, "getContext", (_, __, gl) => {
    if (!contexts.some((known) => known.deref() === gl)) contexts.push(new WeakRef(gl as never));
  });
  watch(WebAssembly, "instantiate", (_, __, promise) =>
    (promise as Promise<WebAssembly.Instance>).then(({ exports }) => {
 if (exports.memory) memories.push(new WeakRef(exports.memory)); // the extras have none
 }),
  );
  const countResources = () => ({
    observers: open.observers.size,
    frames: open.frames.size,
    glObjects: open.glObjects.size,
    contexts: contexts.filter((gl) => gl.deref()?.isContextLost() === false).length,
    memories: memories.filter((memory) => memory.deref()).length,
  });
  Object.assign(globalThis, { countResources });
}

/** Runs in the page. A software GL would spend minutes compiling the real ones in every round. */
function shortenShaders() {
  const { prototype } = WebGL2RenderingContext;
  const original = Reflect.get(prototype, "shaderSource");
  prototype.shaderSource = function (shader, text) {
    const main = text.includes("gl_Position")
      ? "void main() { gl_Position = vec4(0); }"
      : "out lowp vec4 result; void main() { result = vec4(0); }";
    original.call(this, shader, `#version 300 es\n${main}`);
  };
}

async function measureResources(page: Page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => kit.frames(3));
  // What one collection finalises, the next one frees.
  for (let i = 0; i < 3; i++) await session.send("HeapProfiler.collectGarbage");
  const { jsEventListeners: listeners, nodes } = await session.send("Memory.getDOMCounters");
  const { usedSize: heap } = await session.send("Runtime.getHeapUsage");
  return { counts: { ...(await page.evaluate(() => countResources())), listeners, nodes }, heap };
}

/** The heap also holds the code that the JavaScript engine compiles as the rounds go on. */
const heapSlack = 400_000;

async function assertNoLeak(page: Page, rounds: number, run: (rounds: number) => Promise<void>) {
  await page.evaluate(installCounters);
  await page.evaluate(shortenShaders);
  await run(10);
  const early = await measureResources(page);
  await run(rounds - 10);
  const late = await measureResources(page);
  assert.deepEqual(late.counts, early.counts);
  assert.deepEqual(late.counts, {
    ...late.counts,
    observers: 0,
    frames: 0,
    glObjects: 0,
    memories: 0,
  });
  assert.ok(late.heap < early.heap + heapSlack, `the heap grew by ${late.heap - early.heap} bytes`);
}

describe("nothing is left", () => {
  inBrowser("and the counters do see a live player", async (page) => {
    await page.evaluate(installCounters);
    const before = await measureResources(page);
    await page.evaluate((scene) => kit.start(scene).then(() => undefined), disc);
    const { counts } = await measureResources(page);
    for (const [kind, count] of Object.entries(counts)) {
      assert.ok(count > (Reflect.get(before.counts, kind) as number), kind);
    }
  });

  inBrowser("after 1,000 rounds of mount, play and destroy on one canvas", (page) =>
    assertNoLeak(page, 1000, (rounds) =>
      page.evaluate(
        async ([scene, count]) => {
          const canvas = document.querySelector("canvas") ?? kit.addCanvas(8, 8);
          const { signal } = Object.assign(window, { keep: new AbortController() }).keep;
          for (let i = 0; i < count; i++) {
            const player = await kit.mount(canvas, scene, { pointer: "repel", signal });
            player.burst();
            player.seek(0.1);
            player.destroy();
            kit.player = player;
            // The counters' weak references keep their targets until the task ends.
            if (i % 10 === 0) await new Promise((resolve) => setTimeout(resolve));
          }
        },
        [disc, rounds] as const,
      ),
    ),
  );

  inBrowser("after 200 elements, each with a context of its own", (page) =>
    assertNoLeak(page, 200, (rounds) =>
      page.evaluate(async (count) => {
        const module = "/mote/element.js";
        await import(module);
        for (let i = 0; i < count; i++) {
          const element = document.createElement("mote-scene");
          element.style.width = "8px";
          element.src = "sparks";
          await document.body.appendChild(element).ready;
          element.remove();
        }
      }, rounds),
    ),
  );
});
