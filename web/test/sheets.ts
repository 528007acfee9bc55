// Sprite sheets from the native command, played in Phaser and Pixi by the tutorial's own code.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import type { Page } from "playwright-core";
import { path } from "../scripts/paths.js";
import { assertNear, inBrowser, mote, put, url } from "./browser.js";

const tutorial = await readFile(path("../docs/tutorial.md"), "utf8");
const [phaserCode = "", pixiCode = "", premultipliedLine = ""] = [
  ...tutorial.matchAll(/^```js\n(.*?)^```/gms),
].map((block) => block[1]);

/** The code, with the tutorial's line for additive blending. */
function additive(engine: string, code: string) {
  const line = new RegExp(`^\\| ${engine} \\| \`(.*)\` \\|$`, "im").exec(tutorial)?.[1] ?? "";
  return code.replace("torch.play(", `${line} torch.play(`);
}

/** Where that code puts the sprite, and the level of its grey background. */
const [spriteX, spriteY, grey] = [160, 120, 0x30];

/**
 * Red light at the origin, which is far from the middle of both the canvas and the content. Below
 * it, green light moves right by 2 px in each of 24 frames.
 */
const scene = `canvas = { size = [96, 64], center = [30, 12], duration = 1 }
[[emitter]]
burst = 1
draw = "square"
size = 8
blend = "add"
color = "#800000"
[[emitter]]
burst = 1
position = [10, 20]
velocity = [48, 0]
draw = "square"
size = 8
blend = "add"
color = "#008000"`;

const engines = {
  phaser: "node_modules/phaser/dist/phaser.min.js",
  pixi: "node_modules/pixi.js/dist/pixi.min.js",
};

async function play(page: Page, engine: keyof typeof engines, code: string, flags: string) {
  await put({
    "torch.toml": scene,
    "engine.js": await readFile(path(engines[engine])),
    "game.js": code,
    "game.html": `<!doctype html><link rel="icon" href="icon.svg">
      <body style="margin: 0; background: black">
      <script src="engine.js"></script><script type="module" src="game.js"></script>`,
  });
  await mote("render", "torch.toml", "-o", "torch.png", "--sheet", ...flags.split(" "));
  await page.goto(`${url}game.html`);
}

/** The middle, the area and the colour of the red and of the green pixels on the screen. */
async function look(page: Page) {
  const screenshot = await page.screenshot();
  return page.evaluate(
    async (png) => {
      const image = await createImageBitmap(await (await fetch(png)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      if (!context) throw new Error("there is no 2D context");
      context.drawImage(image, 0, 0);
      const { data, width } = context.getImageData(0, 0, image.width, image.height);
      const patch = (channel: number) => {
        const found = { x: 0, y: 0, area: 0, color: [0] };
        for (let i = 0; i < data.length / 4; i++) {
          if ((data[4 * i + channel] ?? 0) < (data[4 * i + 2] ?? 0) + 64) continue;
          found.x += (i % width) + 0.5;
          found.y += Math.floor(i / width) + 0.5;
          found.area++;
          found.color = [...data.subarray(4 * i, 4 * i + 3)];
        }
        return { ...found, x: found.x / found.area, y: found.y / found.area };
      };
      return { red: patch(0), green: patch(1) };
    },
    `data:image/png;base64,${screenshot.toString("base64")}`,
  );
}

/**
 * Watches until two different frames have shown, and holds each to the scene. `shown` is the share
 * of the background that is left behind the light.
 */
async function assertPlays(page: Page, shown: number) {
  const behind = grey * shown;
  const frames = new Set<number>();
  for (let looks = 0; frames.size < 2; looks++) {
    assert.ok(looks < 100, `only these frames showed: ${[...frames].join()}`);
    const { red, green } = await look(page);
    if (red.area === 0 && frames.size === 0) continue; // it is still loading
    assert.deepEqual([red.x, red.y, red.area], [spriteX, spriteY, 64]);
    [behind + 0x80, behind, behind].forEach((level, i) => assertNear(red.color[i] ?? 0, level, 2));
    assert.deepEqual([green.y, green.area], [spriteY + 20, 64]);
    const frame = (green.x - spriteX - 10) / 2;
    assert.ok(Number.isInteger(frame) && frame >= 0 && frame < 24, `frame ${frame}`);
    frames.add(frame);
  }
}

describe("sprite sheets", () => {
  const options = { open: null, viewport: { width: 240, height: 160 } };
  const trimmed = "--transparent --fps 24";
  const exact = "--transparent --grid 6x4 --cell 96x64 --padding 0 --no-trim";
  for (const [engine, code] of [
    ["phaser", phaserCode],
    ["pixi", pixiCode],
  ] as const) {
    inBrowser(
      `play about their pivot in ${engine}`,
      async (page) => {
        await play(page, engine, code, trimmed);
        await assertPlays(page, 0.5);
        await play(page, engine, additive(engine, code), exact);
        await assertPlays(page, 1);
      },
      options,
    );
  }

  inBrowser(
    "keep premultiplied light in pixi, with the normal blend mode",
    async (page) => {
      const code = pixiCode.replace(/^const sheet.*/m, premultipliedLine);
      await play(page, "pixi", code, "--premultiplied --fps 24");
      await assertPlays(page, 1);
    },
    options,
  );
});
