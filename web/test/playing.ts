// What a page does with a player: the pointer, bursts, pausing and errors.

import assert from "node:assert/strict";
import { describe } from "node:test";
import type { Pointer } from "mote-particles";
import type { Page } from "playwright-core";
import { assertNear, disc, discWith, inBrowser, nativeHash, stream } from "./browser.js";

/** Runs the paused stream until it has settled, and returns the centre of its pixels. */
const settle = (page: Page) =>
  page.evaluate(() => {
    kit.player.seek(kit.player.time + 2.5);
    const { x, y, top, bottom } = kit.opaqueArea(kit.picture());
    return { x, y, top, bottom };
  });

async function startStream(page: Page, pointer: Pointer) {
  await page.evaluate(
    async ([scene, mode]) => {
      await kit.start(scene, { autoplay: false, pointer: mode });
      const cover = document.body.appendChild(document.createElement("div"));
      cover.style.cssText = "position: fixed; inset: 0";
    },
    [stream, pointer] as const,
  );
}

describe("the pointer", () => {
  const bends = { attract: 1, repel: -1, swirl: 1, "field:magnet": 1 } as const;
  for (const [pointer, side] of Object.entries(bends)) {
    inBrowser(
      `${pointer} bends the stream, through what lies on top, until it leaves`,
      async (page) => {
        await startStream(page, pointer as Pointer);
        assertNear((await settle(page)).y, 50, 0.01);
        // A stream that passes a whole swirl is bent one way and then back.
        await (pointer === "swirl" ? page.mouse.move(0, 50) : page.mouse.move(100, 70));
        const bent = (await settle(page)).y - 50;
        assert.ok(bent * side > 2, `it moved by ${bent}`);
        await page.mouse.move(100, 300);
        assertNear((await settle(page)).y, 50, 0.01);
      },
    );
  }

  inBrowser("emit takes the emitter along, until it is turned off", async (page) => {
    await startStream(page, "emit");
    await page.mouse.move(120, 20);
    const { x, y } = await settle(page);
    assertNear(x, 159, 1.5);
    assertNear(y, 20, 0.01);
    await page.evaluate(() => (kit.player.pointer = "none"));
    await page.mouse.move(120, 80);
    assertNear((await settle(page)).y, 50, 0.01);
  });

  inBrowser("burst spawns under a press, through borders, transforms and scaling", async (page) => {
    await page.evaluate(async (scene) => {
      await kit.start(scene, { idle: true, pointer: "burst", fit: "cover" }, 200, 200);
      kit.canvas.style.cssText +=
        "border: 5px solid; padding: 15px; scale: 2; transform-origin: 0 0";
    }, disc);
    await page.mouse.click(2 * (20 + 150), 2 * (20 + 30));
    const opaqueArea = await page.evaluate(() => kit.opaqueArea(kit.picture()));
    assert.deepEqual(
      [opaqueArea.left, opaqueArea.top, opaqueArea.right, opaqueArea.bottom],
      [140, 20, 160, 40],
    );
  });

  inBrowser("and the picture both follow the canvas's centre", async (page) => {
    const text = disc.text.replace("canvas = {", "canvas = { center = [-60, 20],");
    const opaqueBox = () =>
      page.evaluate(() => {
        const { left, top, right, bottom } = kit.opaqueArea(kit.picture());
        return [left, top, right, bottom];
      });
    await page.evaluate(async (scene) => {
      await kit.start({ text: scene }, { pointer: "burst" });
    }, text);
    assert.deepEqual(await opaqueBox(), [155, 25, 165, 35]);
    await page.mouse.click(30, 70);
    assert.deepEqual(await opaqueBox(), [25, 25, 165, 75]);
  });
});

describe("a burst", () => {
  inBrowser("spawns where it is asked for, beyond the scene's own count", async (page) => {
    const seen = await page.evaluate(async (scene) => {
      const player = await kit.start(scene);
      player.burst({ x: 50, y: -20 }, { emitter: "disc", count: 500 });
      player.burst({ x: -50, y: 20 }, { count: 0 });
      player.pause();
      player.burst({ x: -50, y: 20 });
      const { left, top, right, bottom } = kit.opaqueArea(kit.picture());
      return { particles: player.particles, box: [left, top, right, bottom] };
    }, disc);
    assert.equal(seen.particles, 501);
    [95, 25, 155, 55].forEach((side, i) => assertNear(seen.box[i] ?? NaN, side, 1));
  });

  inBrowser("from a button that is pressed by Enter is at that button", async (page) => {
    await page.evaluate(async (scene) => {
      const player = await kit.start(scene, { idle: true });
      const button = document.body.appendChild(document.createElement("button"));
      button.style.cssText = "position: fixed; left: 130px; top: 20px; width: 40px; height: 20px";
      button.onclick = (event) => player.burst(event);
    }, disc);
    await page.press("button", "Enter");
    const { x, y } = await page.evaluate(() => kit.opaqueArea(kit.picture()));
    assertNear(x, 150, 0.01);
    assertNear(y, 30, 0.01);
  });

  inBrowser("wakes a scene that has finished, which then idles again", async (page) => {
    const counts = await page.evaluate(async (scene) => {
      const player = await kit.start(scene);
      await kit.untilIdle();
      const before = player.particles;
      player.burst();
      const during = player.particles;
      await kit.untilRunning();
      await kit.untilIdle();
      return [before, during, player.particles, kit.opaqueArea(kit.picture()).count];
    }, discWith("lifetime = 0.2"));
    assert.deepEqual(counts, [0, 1, 0, 0]);
  });

  inBrowser("is not needed again for a scene that loops", async (page) => {
    const lives = await page.evaluate(async (scene) => {
      const player = await kit.start(scene, { loop: true });
      await kit.until(() => player.time > 0.5);
      return player.particles;
    }, discWith("lifetime = 0.1"));
    assert.equal(lives, 1);
  });
});

describe("a player", () => {
  inBrowser("runs beside another, and outlives it", async (page) => {
    const seen = await page.evaluate(async () => {
      const [left, right] = [kit.addCanvas(160, 120), kit.addCanvas(160, 120)];
      const [a, b] = await Promise.all([kit.mount(left, "fire"), kit.mount(right, "fountain")]);
      await kit.until(() => a.time > 0.2 && b.time > 0.2);
      const drawn = [kit.picture(a, left), kit.picture(b, right)].map(({ rgba }) =>
        rgba.some(Boolean),
      );
      a.seek(4);
      const first = a.hash();
      a.destroy();
      kit.player = b;
      await kit.untilRunning();
      b.seek(4);
      return { drawn, hashes: [first, b.hash()] };
    });
    const hashes = [await nativeHash("fire", 4), await nativeHash("fountain", 4)];
    assert.deepEqual(seen, { drawn: [true, true], hashes });
  });

  inBrowser(
    "rejects a bad scene with its line and cause, and keeps playing the last",
    async (page) => {
      const seen = await page.evaluate(async (scene) => {
        const bad = { text: "[[emitter]]\nrate = 5\nlifetme = 2" };
        const mounting = await kit.failure(kit.start(bad));
        kit.player = await kit.mount(kit.canvas, scene);
        const loading = await kit.failure(kit.player.load(bad));
        await kit.untilRunning();
        return { mounting, loading, particles: kit.player.particles };
      }, disc);
      const cause = 'unknown key; did you mean "lifetime"?';
      const key = "emitter.0.lifetme";
      const message = `scene:3:1: ${key}: ${cause}`;
      const error = { name: "SceneError", line: 3, column: 1, key, cause, message };
      assert.deepEqual(seen, { mounting: error, loading: error, particles: 1 });
    },
  );

  inBrowser(
    "says what else is wrong",
    async (page) => {
      const messages = await page.evaluate(async (scene) => {
        const flat = kit.addCanvas(1, 1);
        flat.getContext("2d");
        const player = await kit.start(scene);
        const later = (call: () => unknown) => Promise.resolve().then(call);
        const attempts = [
          () => kit.mount(flat, scene),
          () => kit.mount(null as never, scene),
          () => kit.start("nowhere.toml"),
          () => kit.start("confeti"),
          () => kit.start(scene.text),
          () => kit.start(scene, { fit: "fill" as never }),
          () => kit.start(scene, { pointer: "field:none" }),
          () => kit.start(scene, { seed: -1 }),
          () => kit.start({ text: "[[emitter]]\nburst = 1e8\ntrail.length = 5" }),
          () => player.burst(undefined, { emitter: "ring" }),
          () => player.seek(NaN),
        ];
        const messages = [];
        for (const attempt of attempts) messages.push((await kit.failure(later(attempt))).message);
        return messages;
      }, disc);
      const expected = [
        /needs WebGL 2/,
        /needs a <canvas> element, not null/,
        /^nowhere.toml: there is no such file$/,
        /^confeti: there is no such built-in scene; did you mean "confetti"\?$/,
        /give its text as \{ text \}/,
        /fit must be contain, cover or none/,
        /no field named "none"/,
        /a seed must be a whole number/,
        /^scene:2:9: emitter.0.burst: there is not enough memory/,
        /no emitter named "ring"/,
        /a time must be from 0/,
      ];
      expected.forEach((pattern, i) => assert.match(messages[i] ?? "", pattern));
    },
    { logs: /404/ },
  );

  inBrowser("is aborted by a later mount, a later load and its signal", async (page) => {
    const seen = await page.evaluate(async (scene) => {
      const canvas = kit.addCanvas(200, 100);
      const controller = new AbortController();
      const first = kit.failure(kit.mount(canvas, "fire"));
      const player = await kit.mount(canvas, "rain", { signal: controller.signal });
      const second = kit.failure(player.load("snow"));
      await player.load(scene);
      const counts = [player.particles];
      const third = kit.failure(player.load("snow"));
      controller.abort();
      counts.push(player.particles);
      const failures = await Promise.all([first, second, third, kit.failure(player.load(scene))]);
      return { counts, names: failures.map(({ name }) => name) };
    }, disc);
    assert.deepEqual(seen, { counts: [1, 0], names: Array(4).fill("AbortError") });
  });
});
