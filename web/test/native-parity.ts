// The web against the native command: hashes, pixels and messages.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { builtIns } from "../scripts/paths.js";
import { inBrowser, mote, nativeHash, put } from "./browser.js";

const { scenes } = await builtIns();

/** As for the native GL renderer, in levels of 255. */
export const tolerance = 3;

describe("every built-in scene", () => {
  inBrowser("has the native hash after 10 seconds, or 1 for the largest", async (page) => {
    assert.ok(Object.keys(scenes).length >= 30);
    // With no context it only simulates, which spares a software GL thousands of afterimages.
    await page.evaluate(async () => {
      await kit.start("sparks", { autoplay: false });
      kit.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    });
    for (const name of Object.keys(scenes)) {
      const time = name === "galaxy" ? 1 : 10;
      const [expected, actual] = await Promise.all([
        nativeHash(name, time),
        page.evaluate(
          async (shot) => {
            await kit.player.load(shot.name);
            kit.player.seek(shot.time);
            return kit.player.hash();
          },
          { name, time },
        ),
      ]);
      assert.equal(actual, expected, name);
    }
  });

  inBrowser("has the pixels of the CPU renderer", async (page) => {
    const options = { autoplay: false, opaque: true };
    await page.evaluate((o) => kit.start("sparks", o, 320, 240).then(() => undefined), options);
    for (const [name, scene] of Object.entries(scenes)) {
      // Between two steps, and as early as there is something to see.
      const time = name === "galaxy" ? 0 : name.endsWith("fireworks") ? 1.254 : 0.154;
      // Labels are the browser's; files.ts looks at those.
      await put({ [`${name}.toml`]: scene.text.replace(/label = "[^"]*", /g, "") });
      const picture = ["--time", `${time}`, "--size", "320x240", "-o", `${name}.png`];
      await mote("render", `${name}.toml`, ...picture);
      const difference = await page.evaluate(
        async (shot) => {
          const expected = await kit.decode(`${shot.name}.png`);
          await kit.player.load(`${shot.name}.toml`);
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

  const invalid = {
    "syntax.toml": "[[emitter]]\nrate = 0,2\n",
    "keys.toml": '[[emitter]]\nname = "é"\nrat = 1\ndrag = -0.125\nsize = 1e300\ncolor = "bleu"\n',
    "small.toml":
      "[[emitter]]\nrate = -1e-7\ndelay = -0.0001\nprewarm = -inf\nspread = 1234567.890123456",
    "huge.toml": "[[emitter]]\nrate = 1e999\n",
    "header.toml": "[\n",
    "deep.toml": `a = ${"[".repeat(5000)}`,
    "comma.json": '{"emitter": [{"rate": 1.5,}]}',
    "range.json": '{"emitter": [{"rate": -1.5e-3}]}',
    "empty.toml": "",
    "utf16.toml": Buffer.from("\ufeff[[emitter]]", "utf16le"),
    "missing.toml": '[[emitter]]\nrate = 1\nsprite = "gone.png"\nparticles = "gone.csv"\n',
    "texture.toml": '[[emitter]]\nrate = 1\nsprite = "smok"\n',
  };

  inBrowser(
    "a bad scene gets the same messages",
    async (page) => {
      await put(invalid);
      await page.evaluate(() => kit.start("sparks", { autoplay: false }).then(() => undefined));
      for (const name of Object.keys(invalid)) {
        const expected = await mote("check", name).then(
          () => assert.fail(`${name} is valid`),
          (error: unknown) => (error as { stderr: string }).stderr,
        );
        const errors = expected.split("\n").filter((line) => line && !line.includes(": warning: "));
        const actual = await page.evaluate((url) => kit.failure(kit.player.load(url)), name);
        assert.equal(actual.name, "SceneError");
        assert.equal(actual.message, errors.join("\n"));
      }
    },
    { logs: /404/ },
  );
});
