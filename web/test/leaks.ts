import assert from "node:assert/strict";
import { describe } from "node:test";
import type { Page } from "playwright-core";
import { disc, inBrowser } from "./browser.js";
import { installCounters, measureResources } from "./resources.js";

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

/** `rounds` is that of mounting. The other tests take a fifth as many. */
export const testLeaks = (rounds: number) =>
  void describe("nothing is left", () => {
    inBrowser("and the counters do see a live player", async (page) => {
      await page.evaluate(installCounters);
      const before = await measureResources(page);
      await page.evaluate((scene) => kit.start(scene).then(() => undefined), disc);
      const { counts } = await measureResources(page);
      for (const [kind, count] of Object.entries(counts)) {
        assert.ok(count > (Reflect.get(before.counts, kind) as number), kind);
      }
    });

    inBrowser(`after ${rounds} rounds of mount, play and destroy on one canvas`, (page) =>
      assertNoLeak(page, rounds, (some) =>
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
          [disc, some] as const,
        ),
      ),
    );

    inBrowser(`in the engine's memory, after ${rounds / 5} scenes`, async (page) => {
      await page.evaluate(installCounters);
      const grown = await page.evaluate(async (count) => {
        const player = await kit.start("sparks", { autoplay: false }, 8, 8);
        const run = async (loads: number) => {
          for (let i = 0; i < loads; i++) {
            await player.load(i % 2 ? "sparks" : "fireworks");
            player.pointer = "repel";
            player.seek(0.05);
            player.seek(0);
          }
          return engineBytes();
        };
        const early = await run(10);
        return (await run(count - 10)) - early;
      }, rounds / 5);
      assert.ok(grown < 16_000, `it grew by ${grown} bytes`);
    });

    inBrowser(`after ${rounds / 5} elements, each with a canvas of its own`, (page) =>
      assertNoLeak(page, rounds / 5, (some) =>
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
        }, some),
      ),
    );
  });
