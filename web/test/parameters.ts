// Parameters and variants, as a page sets them.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { inBrowser, mote, tolerance } from "./browser.js";

/** A square at `place`, which is born anew in every tenth of a second. */
const square = {
  text: `canvas.size = [200, 100]
params = { side = 10, place = [0, 0] }
variant.large.side = 40
[[emitter]]
burst = 1
repeat = 0.1
lifetime = 0.1
draw = "square"
size = "$side"
position = "$place"`,
};

describe("parameters", () => {
  inBrowser("act from now on, and outlast a restart", async (page) => {
    const seen = await page.evaluate(async (scene) => {
      await kit.start(scene, { autoplay: false, params: { place: { x: 20, y: 0 } } });
      const at = (time: number) => {
        kit.player.seek(time);
        const { left, right } = kit.opaqueArea(kit.picture());
        return [left, right];
      };
      const seen = [at(0.05)];
      kit.player.setParam("side", 20);
      seen.push(at(0.07), at(0.15));
      kit.player.setVariant("large");
      seen.push(at(0.05));
      return seen;
    }, square);
    const expected = [5, 5, 10, 20].map((half) => [120 - half, 120 + half]);
    assert.deepEqual(seen, expected);
  });

  inBrowser("a variant and a colour give the native picture", async (page) => {
    const changes = ["--variant", "ice", "--param", "ring=lime"];
    await mote(
      "render",
      "blast",
      ...changes,
      "--time",
      "0.2",
      "--size",
      "240x240",
      "-o",
      "ice.png",
    );
    const difference = await page.evaluate(async () => {
      const options = { autoplay: false, opaque: true, variant: "ice", params: { ring: "lime" } };
      const expected = await kit.decode("ice.png");
      await kit.start("blast", options, 240, 240);
      kit.player.seek(0.2);
      return kit.difference(kit.read(kit.canvas), expected);
    });
    assert.ok(difference < tolerance, `it differs by ${difference}`);
  });

  inBrowser("a wrong one is a RangeError that names the cause", async (page) => {
    const messages = await page.evaluate(async (scene) => {
      await kit.start(scene, { autoplay: false });
      const mistakes = [
        { params: { sied: 1 } },
        { params: { side: "red" } },
        { params: { side: NaN } },
        { variant: "small" },
      ];
      const messages = [];
      for (const options of mistakes)
        messages.push(await kit.player.load(scene, options).catch(String));
      return messages;
    }, square);
    assert.deepEqual(messages, [
      'RangeError: mote: there is no parameter named "sied"; did you mean "side"?',
      "RangeError: mote: side must be a number",
      "RangeError: mote: the numbers of side must be from -1e9 to 1e9",
      'RangeError: mote: the scene has no variant named "small"',
    ]);
  });
});
