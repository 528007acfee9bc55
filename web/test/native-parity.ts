// The web against the native command: pixels and seeds. every-browser.ts has hashes and messages.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { builtIns } from "../scripts/paths.js";
import { inBrowser, mote, nativeHash, put, tolerance } from "./browser.js";

const { scenes } = await builtIns();

describe("every built-in scene", () => {
  inBrowser("has the pixels of the CPU renderer", async (page) => {
    const options = { autoplay: false, opaque: true };
    await page.evaluate((o) => kit.start("sparks", o, 320, 240).then(() => undefined), options);
    for (const name of Object.keys(scenes)) {
      // Between two steps, and as early as there is something to see.
      const time = name === "galaxy" ? 0 : name.endsWith("fireworks") ? 1.254 : 0.154;
      const picture = ["--time", `${time}`, "--size", "320x240", "-o", `${name}.png`];
      await mote("render", name, ...picture);
      const difference = await page.evaluate(
        async (shot) => {
          const expected = await kit.decode(`${shot.name}.png`);
          await kit.player.load(shot.name);
          kit.player.seek(shot.time);
          return kit.difference(kit.read(kit.canvas), expected);
        },
        { name, time },
      );
      assert.ok(difference < tolerance, `${name} differs by ${difference}`);
    }
  });
});

describe("as in the native command", () => {
  inBrowser("a transparent picture has the alpha of a transparent PNG", async (page) => {
    await mote(
      "render",
      "campfire",
      "--time",
      "1",
      "--size",
      "200x300",
      "--transparent",
      "-o",
      "a.png",
    );
    const difference = await page.evaluate(async () => {
      (await kit.start("campfire", { autoplay: false }, 200, 300)).seek(1);
      return kit.difference(kit.picture(), await kit.decode("a.png"));
    });
    assert.ok(difference < tolerance, `it differs by ${difference}`);
  });

  const looks = {
    bloom: "[post]\nbloom = { threshold = 0.2, strength = 3 }",
    palette: '[post]\npalette = "reds.hex"',
    ring: 'draw = "ring"\nthickness = 9',
    erosion: "erode = { over_life = 0.5 }",
    beam: 'draw = "beam"\nbeam = { to = [50, 30], jitter = 9 }',
    distortion: '[[emitter]]\nburst = 1\nsize = 90\nblend = "distort"\ndistortion = 12',
  };

  inBrowser("each look is drawn, when it is the only one in its scene", async (page) => {
    const plain = "[canvas]\nsize = [96, 96]\n[[emitter]]\nburst = 1\nsize = 50\n";
    await put({ "plain.toml": plain, "reds.hex": "800000\r\nff4040\r\n" });
    await mote("render", "plain.toml", "--time", "0.1", "-o", "plain.png");
    for (const [name, keys] of Object.entries(looks)) {
      await put({ [`${name}.toml`]: plain + keys });
      await mote("render", `${name}.toml`, "--time", "0.1", "-o", `${name}.png`);
      const { toNative, toPlain } = await page.evaluate(async (scene) => {
        (await kit.start(`${scene}.toml`, { autoplay: false, opaque: true }, 96, 96)).seek(0.1);
        const drawn = kit.read(kit.canvas);
        return {
          toNative: kit.difference(drawn, await kit.decode(`${scene}.png`)),
          toPlain: kit.difference(drawn, await kit.decode("plain.png")),
        };
      }, name);
      assert.ok(toNative < tolerance && toPlain > 2 * tolerance, `${name}: ${toNative} ${toPlain}`);
    }
  });

  inBrowser("a seed changes the hash, and frames do not", async (page) => {
    const hashes = await page.evaluate(async () => {
      const player = await kit.start("fountain", { seed: 7 });
      await kit.until(() => player.time > 0.3);
      player.pause();
      const times = [2, 1];
      return times.map((time) => (player.seek(time), player.hash()));
    });
    const args = ["--seed", "7"];
    const expected = await Promise.all([2, 1].map((time) => nativeHash("fountain", time, ...args)));
    assert.deepEqual(hashes, expected);
    assert.notEqual(hashes[0], await nativeHash("fountain", 2));
  });
});
