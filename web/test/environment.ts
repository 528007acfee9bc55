// What the page and the browser do to a player: resizing, hiding, and context loss.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { assertNear, disc, discWith, inBrowser, nativeHash, put, stream } from "./browser.js";

describe("size", () => {
  inBrowser("800 to 400 and back changes the view, and not the hash", async (page) => {
    const seen = await page.evaluate(async () => {
      const player = await kit.start("fountain", {}, 800, 200);
      const widths = [];
      for (const width of [400, 800]) {
        kit.canvas.style.width = `${width}px`;
        await kit.until(() => kit.canvas.width === width);
        await kit.untilRunning();
        widths.push(kit.picture().width);
      }
      const time = Math.ceil(player.time);
      player.seek(time);
      return { widths, time, hash: player.hash() };
    });
    assert.deepEqual(seen.widths, [400, 800]);
    assert.equal(seen.hash, await nativeHash("fountain", seen.time));
  });

  inBrowser(
    "a 10 px disc covers 20 x 20 at a pixel ratio of 2, and follows a change to 3",
    async (page) => {
      const sides = () =>
        page.evaluate(() => {
          const { left, top, right, bottom } = kit.opaqueArea(kit.picture());
          return [right - left, bottom - top];
        });
      await page.evaluate((scene) => kit.start(scene).then(() => undefined), disc);
      assert.deepEqual(await sides(), [20, 20]);
      const session = await page.context().newCDPSession(page);
      const metrics = { width: 700, height: 600, deviceScaleFactor: 3, mobile: false };
      await session.send("Emulation.setDeviceMetricsOverride", metrics);
      await page.evaluate(() => kit.until(() => kit.canvas.width === 600));
      assert.deepEqual(await sides(), [30, 30]);
    },
    { deviceScaleFactor: 2 },
  );

  inBrowser("each fit scales evenly", async (page) => {
    const sides = await page.evaluate(async (scene) => {
      const player = await kit.start(scene, {}, 400, 400);
      return (["contain", "cover", "none"] as const).map((fit) => {
        player.fit = fit;
        const { left, top, right, bottom } = kit.opaqueArea(kit.read(kit.canvas));
        return `${right - left} x ${bottom - top}`;
      });
    }, disc);
    assert.deepEqual(sides, ["20 x 20", "40 x 40", "10 x 10"]);
  });

  inBrowser(
    "a canvas with no CSS size keeps its own or takes the scene's, and is left as it was",
    async (page) => {
      const seen = await page.evaluate(async (scene) => {
        const sizes = [];
        for (const given of [{}, { width: "120", height: "80" }, { style: "width: 50%;" }]) {
          const canvas = document.body.appendChild(document.createElement("canvas"));
          for (const [name, value] of Object.entries(given)) canvas.setAttribute(name, value);
          const state = () => [canvas.width, canvas.height, canvas.style.cssText].join();
          const before = state();
          const player = await kit.mount(canvas, scene);
          await kit.frames(4);
          sizes.push([canvas.clientWidth, canvas.clientHeight, canvas.width]);
          player.destroy();
          if (state() !== before) throw new Error(`${before} became ${state()}`);
        }
        return sizes;
      }, disc);
      assert.deepEqual(seen, [
        [200, 100, 400],
        [120, 80, 240],
        [400, 200, 800],
      ]);
    },
    { deviceScaleFactor: 2 },
  );
});

describe("over a page", () => {
  inBrowser("the page shows through unless it is opaque, and once it is gone", async (page) => {
    /** A corner, and the centre, as the browser shows them. */
    const screenColors = async (name: string) => {
      await put({
        [name]: await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 } }),
      });
      return page.evaluate(async (url) => {
        const shot = await kit.decode(url);
        return [kit.pixelAt(shot, 2, 2), kit.pixelAt(shot, 100, 50)].flatMap((c) => c.slice(0, 3));
      }, name);
    };
    const assertColors = (actual: number[], expected: number[]) =>
      expected.forEach((level, i) => assertNear(actual[i] ?? NaN, level, 1));
    await page.evaluate(async (scene) => {
      document.body.style.background = "#00c800";
      await kit.start(scene);
    }, discWith('color = "#800000"\nblend = "add"'));
    assertColors(await screenColors("clear.png"), [0, 200, 0, 128, 100, 0]);
    await page.evaluate(() => (kit.player.opaque = true));
    assertColors(await screenColors("opaque.png"), [0, 0, 128, 128, 0, 128]);
    await page.evaluate(() => kit.player.destroy());
    assertColors(await screenColors("gone.png"), [0, 200, 0, 0, 200, 0]);
  });
});

describe("idling", () => {
  inBrowser("in a hidden tab, with no jump on return", async (page) => {
    const seen = await page.evaluate(async (scene) => {
      const times: number[] = [];
      const player = await kit.start(scene, { onFrame: ({ time }) => times.push(time) });
      await kit.untilRunning();
      kit.setHidden(true);
      const [wasIdle, { time, paused }] = [await kit.isIdle(), player];
      times.length = 0;
      kit.setHidden(false);
      await kit.untilRunning();
      return { wasIdle, paused, jump: (times[0] ?? NaN) - time };
    }, stream);
    assert.deepEqual(seen, { wasIdle: true, paused: false, jump: 0 });
  });

  inBrowser("a pause at step 30 outlasts hiding and showing", async (page) => {
    const seen = await page.evaluate(async () => {
      const player = await kit.start("fountain");
      player.pause();
      player.seek(0.5);
      kit.setHidden(true);
      kit.setHidden(false);
      const still = { isIdle: await kit.isIdle(), paused: player.paused, hash: player.hash() };
      player.play();
      await kit.untilRunning();
      return still;
    });
    assert.deepEqual(seen, { isIdle: true, paused: true, hash: await nativeHash("fountain", 0.5) });
  });

  inBrowser("off the screen, and while not displayed", async (page) => {
    const isIdle = await page.evaluate(async (scene) => {
      await kit.start(scene);
      const seen = [];
      for (const [name, value] of [
        ["margin-top", "5000px"],
        ["display", "none"],
      ] as const) {
        kit.canvas.style.setProperty(name, value);
        await kit.untilIdle();
        seen.push(await kit.isIdle());
        kit.canvas.style.removeProperty(name);
        await kit.untilRunning();
      }
      return seen;
    }, stream);
    assert.deepEqual(isIdle, [true, true]);
  });

  inBrowser(
    "reduced motion shows a still picture, until it is turned off or the user plays",
    async (page) => {
      const still = await page.evaluate(async (scene) => {
        const player = await kit.start(scene);
        return [player.paused, await kit.isIdle(), kit.opaqueArea(kit.picture()).count > 0];
      }, stream);
      assert.deepEqual(still, [true, true, true]);
      await page.emulateMedia({ reducedMotion: "no-preference" });
      await page.evaluate(() => kit.untilRunning());
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.evaluate(async () => {
        await kit.untilIdle();
        kit.player.play();
        await kit.untilRunning();
      });
    },
    { reducedMotion: "reduce" },
  );
});

describe("the GL context", () => {
  inBrowser(
    "when it is lost and restored, the same picture comes back and playback resumes",
    async (page) => {
      const seen = await page.evaluate(async () => {
        const player = await kit.start("campfire", {}, 100, 150);
        const extension = kit.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
        const next = (type: string) =>
          new Promise((resolve) => kit.canvas.addEventListener(type, () => setTimeout(resolve)));
        await kit.untilRunning();
        player.pause(); // or a frame could come between the loss and its event
        const [before, hash] = [kit.picture(), player.hash()];
        extension?.loseContext();
        await next("webglcontextlost");
        player.play();
        const wasIdle = await kit.isIdle();
        player.pause();
        extension?.restoreContext();
        await next("webglcontextrestored");
        const difference = kit.difference(kit.picture(), before);
        const sameHash = player.hash() === hash;
        player.play();
        await kit.untilRunning();
        return { wasIdle, difference, sameHash };
      });
      assert.deepEqual(seen, { wasIdle: true, difference: 0, sameHash: true });
    },
  );

  inBrowser("that many canvases share can be lost and restored too", async (page) => {
    const seen = await page.evaluate(async (scene) => {
      let hidden: HTMLCanvasElement | undefined;
      const create = document.createElement.bind(document);
      document.createElement = (tag: string) => (hidden = create(tag) as never);
      for (let i = 0; i < 5; i++) await kit.start(scene);
      const extension = hidden?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
      const before = kit.picture();
      extension?.loseContext();
      await kit.untilIdle();
      extension?.restoreContext();
      await kit.untilRunning();
      return [hidden === kit.canvas, kit.difference(kit.picture(), before)];
    }, disc);
    assert.deepEqual(seen, [false, 0]);
  });

  inBrowser(
    "a canvas that left the page releases it, and restores it for the next mount",
    async (page) => {
      const seen = await page.evaluate(async (scene) => {
        await kit.start(scene);
        const seen = [];
        for (let round = 0; round < 2; round++) {
          kit.player.destroy();
          kit.canvas.remove();
          await Promise.resolve();
          seen.push(kit.canvas.getContext("webgl2")?.isContextLost());
          kit.player = await kit.mount(document.body.appendChild(kit.canvas), scene);
          seen.push(kit.opaqueArea(kit.picture()).count > 70);
        }
        return seen;
      }, disc);
      assert.deepEqual(seen, [true, true, true, true]);
    },
  );
});
