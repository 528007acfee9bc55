// The files that a scene names, and text.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import type { Page } from "playwright-core";
import { assertNear, inBrowser, mote, nativeHash, put, tolerance } from "./browser.js";

const head = "canvas = { size = [200, 100] }\n[[emitter]]\n";
const flying = "burst = 6\nspeed = 60\nspread = 180\nsize = 32\n";

/** A sheet of 64 x 32, made by the native command, with many colours and levels of alpha. */
async function putSheet(name: string) {
  await put({
    "art/paint.toml": `canvas = { size = [64, 32] }
[[emitter]]
burst = 40
shape = { type = "rect", size = [64, 32] }
size = [6, 16]
alpha = [0.2, 1]
color = ["#ff4020", "#20c0ff", "#e0e040"]`,
  });
  await mote("render", "art/paint.toml", "--time", "0", "--transparent", "-o", name);
}

async function assertMatchesNative(page: Page, file: string, text: string) {
  await put({ [file]: head + text });
  await mote("render", file, "--time", "0.5", "-o", `${file}.png`);
  const { hash, difference } = await page.evaluate(async (url) => {
    const player = await kit.start(url, { autoplay: false, opaque: true });
    player.seek(0.5);
    const difference = kit.difference(kit.picture(), await kit.decode(`${url}.png`));
    return { hash: player.hash(), difference };
  }, file);
  assert.equal(hash, await nativeHash(file, 0.5), file);
  assert.ok(difference < tolerance, `${file} differs by ${difference}`);
}

describe("a scene's files", () => {
  inBrowser("sprites and image shapes are found beside it and decoded exactly", async (page) => {
    await putSheet("art/sheet #1.png");
    const file = "../art/sheet #1.png";
    const sprite = `sprite = { file = "${file}", grid = [2, 1] }`;
    await assertMatchesNative(page, "fx/sprite.toml", flying + sprite);
    // The hash takes in the colour of each particle's pixel.
    const shape = `shape = { type = "image", file = "${file}", scale = 3, colors = true }`;
    await assertMatchesNative(page, "fx/shape.toml", `burst = 3000\n${shape}`);
  });

  inBrowser(
    "atlases in JSON and XML lead to their images",
    async (page) => {
      await putSheet("art/atlas.png");
      await put({
        "art/hash.json": JSON.stringify({
          frames: {
            a: { frame: { x: 0, y: 0, w: 32, h: 32 } },
            b: { frame: { x: 32, y: 0, w: 20, h: 30 } },
          },
          meta: { image: "C:\\drawings\\atlas.png" },
        }),
        "art/atlas.xml": `<?xml version="1.0"?><TextureAtlas imagePath="atlas.png">
          <SubTexture name="a&amp;" x="0" y="0" width="30" height="20" rotated="true"/>
          <SubTexture name="b" x="32" y="0" width="32" height="32"/></TextureAtlas>`,
      });
      for (const atlas of ["hash.json", "atlas.xml"]) {
        const text = `${flying}sprite.atlas = "../art/${atlas}"`;
        await assertMatchesNative(page, `fx/${atlas}.toml`, text);
      }
    },
    { logs: /404/ },
  );

  inBrowser("CSV is read in any encoding", async (page) => {
    const rows = "\ufeffx;y;vx;color\n-20,5;0,1;1.234,5e-2;gold\n30;10;-7,25;#4080ff\n";
    const utf32 = Uint32Array.from(rows, (letter) => letter.charCodeAt(0));
    const encodings = {
      utf8: rows,
      utf16: Buffer.from(rows, "utf16le"),
      utf32: new Uint8Array(utf32.buffer),
      windows: Buffer.from(`Größe\n${rows.slice(1)}`, "latin1"),
    };
    for (const [name, bytes] of Object.entries(encodings)) {
      await put({ [`fx/${name}.csv`]: bytes });
      await assertMatchesNative(page, `fx/${name}.toml`, `size = 12\nparticles = "${name}.csv"`);
    }
  });

  inBrowser(
    "one that is damaged is an error at its key",
    async (page) => {
      await put({
        "bad/cut.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"),
        "bad/open.xml": "<TextureAtlas><SubTexture>",
        "bad/font.ttf": "no font",
        "bad/page.png": "<!doctype html><title>The app</title>",
      });
      const cases = [
        ['sprite = "cut.png"', /sprite.file: cut.png: is cut off or damaged$/],
        ['sprite = "page.png"', /sprite.file: page.png: there is no such file$/],
        ['sprite.atlas = "open.xml"', /sprite.atlas: open.xml: invalid XML: .*line 1/],
        ['[labels]\nfont = "font.ttf"', /labels.font: font.ttf: is not a whole TrueType/],
      ] as const;
      for (const [line, cause] of cases) {
        const scene = { text: `${head}rate = 1\n${line}`, url: "bad/scene.toml" };
        const error = await page.evaluate((s) => kit.failure(kit.start(s)), scene);
        assert.match(error.message, cause);
        assert.equal(error.line, 3 + line.split("\n").length);
      }
    },
    { logs: /Failed to decode downloaded font|OTS parsing error/ },
  );
});

describe("text", () => {
  const fonts = "/usr/share/fonts/truetype/dejavu";
  const label = (text: string) =>
    `size = 0\nparticle = [{ position = [-80, 0], label = "${text}" }]\n[labels]\nsize = 24`;
  const cases = {
    "a label": label("<b>Hgy</b>"),
    "a text shape":
      'burst = 20000\nsize = 1\nshape = { type = "text", text = "Hello", font_size = 60 }',
    "a scene's own font": `${label("iiiiii")}\nfont = "mono.ttf"`,
  };
  for (const [title, text] of Object.entries(cases)) {
    inBrowser(`${title} covers the same box as the native one`, async (page) => {
      await put({
        "text.toml": head + text,
        "mono.ttf": await readFile(`${fonts}/DejaVuSansMono.ttf`),
      });
      await mote("render", "text.toml", "--time", "0", "--transparent", "-o", "text.png");
      const { actual, expected, fontsLeft } = await page.evaluate(async () => {
        await kit.start("text.toml", { autoplay: false });
        const [actual, expected] = [kit.picture(), await kit.decode("text.png")].map((p) =>
          kit.opaqueArea(p),
        );
        return { actual, expected, fontsLeft: document.fonts.size };
      });
      assert.ok(actual && expected && expected.count > 100);
      for (const side of ["left", "top", "right", "bottom"] as const) {
        assertNear(actual[side], expected[side], 2);
      }
      assertNear(actual.count / expected.count, 1, 0.2);
      assert.equal(fontsLeft, 0);
    });
  }
});
