// The tarball in fresh Vite projects, with the real Pixi and Phaser.

import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import type { Page } from "playwright-core";
import manifest from "../package.json" with { type: "json" };
import { path, run } from "../scripts/paths.js";
import { folder, inBrowser, mote, put, tolerance, url } from "./browser.js";
import { backColor, frontSide, side } from "./games/game.js";
import { installCounters, measureResources } from "./resources.js";

const { devDependencies: versions } = manifest;
const projects = {
  "Pixi 8": { engine: "pixi", install: `pixi.js@${versions["pixi.js"]}`, renderer: "WebGL 2" },
  "Phaser 3": {
    engine: "phaser",
    install: versions.phaser3.slice("npm:".length),
    renderer: "WebGL 1",
  },
  "Phaser 4": { engine: "phaser", install: `phaser@${versions.phaser}`, renderer: "WebGL 1" },
};

const flying = (keys: string) =>
  `[[emitter]]\nburst = 25\nspeed = [10, 200]\nspread = 180\nsize = [10, 24]\n${keys}\n`;

/** All of these are in the mesh. */
const plain = [
  'color = ["tomato", "#ffd70080"]',
  'draw = "glow"\nblend = "add"\ncolor = "deepskyblue"',
  'sprite = "star"\nspin = 90',
  'draw = "square"\nblend = "multiply"\ncolor = "orange"',
  'blend = "screen"\ncolor = "#4020c0"',
]
  .map(flying)
  .join("");

/** These need mote's own renderer. */
const shaded = [
  "erode = { over_life = 0.5 }",
  'draw = "ring"\nthickness = 4\nblend = "add"\ncolor = "#806020"',
]
  .map(flying)
  .join("");

const scenes = { plain, shaded, bloom: `[post]\nbloom = { threshold = 0.2 }\n${shaded}` };

/** A mesh takes its edges from a texture. The native test of meshes allows 12. */
const meshTolerance = 5;

interface Camera {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
  readonly turned: boolean;
}

/** Compares the screen with the CPU's picture, on which it paints the sprite in front. */
async function assertShows(page: Page, text: string, camera: Camera, title: string) {
  const { x, y, zoom, turned } = camera;
  await put({
    "expected.toml": `[canvas]\nsize = [${side}, ${side}]\ncenter = [${x}, ${y}]\nscale = ${zoom}
    background = "#${backColor.toString(16)}"\n${text}`,
  });
  await mote("render", "expected.toml", "--time", "0.5", "-o", "expected.png");
  await page.evaluate((at) => game.look(at.x, at.y, at.zoom, Number(at.turned)), camera);
  await page.evaluate(() =>
    game
      .frame()
      .then(() => game.frame())
      .then(() => 0),
  );
  await put({ "actual.png": await page.locator("canvas").screenshot() });
  const front = {
    left: side / 2 - zoom * (x + frontSide / 2),
    top: side / 2 - zoom * (y + frontSide / 2),
  };
  const { difference, hidden } = await page.evaluate(
    async ({ left, top, size, isTurned }) => {
      const [expected, shot] = [await kit.decode("/expected.png"), await kit.decode("/actual.png")];
      const { width, height } = expected;
      const actual = { width, height, rgba: new Uint8Array(4 * width * height) };
      let hidden = 0;
      for (let i = 0; i < width * height; i++) {
        const [across, down] = [i % width, Math.floor(i / width)];
        const pixel = isTurned
          ? kit.pixelAt(shot, width - 1 - down, across)
          : kit.pixelAt(shot, across, down);
        actual.rgba.set(pixel, 4 * i);
        if (across < left || across >= left + size || down < top || down >= top + size) continue;
        if (expected.rgba[4 * i] !== expected.rgba[0]) hidden++;
        if (pixel.join() !== "0,255,0,255") throw new Error("the sprite in front is covered");
        expected.rgba.set(pixel, 4 * i);
      }
      return { difference: kit.difference(expected, actual), hidden };
    },
    { ...front, size: zoom * frontSide, isTurned: turned },
  );
  console.log(`${title}: a mean difference of ${difference.toFixed(2)}`);
  assert.ok(hidden > 20, "no particle lies behind the sprite");
  const limit = text === plain ? meshTolerance : tolerance;
  assert.ok(difference < limit, `${title} differs by ${difference}`);
}

async function start(page: Page, name: string) {
  await page.goto(`${url}${name}/dist/check.html`);
  await page.addScriptTag({ type: "module", url: "/kit.js" });
  await page.waitForFunction(() => "game" in globalThis && "kit" in globalThis);
}

const still = { x: 0, y: 0, zoom: 1, turned: false };

async function playStill(page: Page, text: string) {
  return page.evaluateHandle(async (scene) => {
    const effect = await game.loadEffect({ text: scene });
    const effects = game.add({
      autoUpdate: false,
      ...(scene.includes("[post]") ? { post: effect } : {}),
    });
    effects.play(effect, { seed: effect.seed });
    effects.world.advanceTo(0.5);
    return effects;
  }, text);
}

async function agrees(page: Page) {
  for (const [name, text] of Object.entries(scenes)) {
    const effects = await playStill(page, text);
    await assertShows(page, text, still, name);
    if (name !== "bloom") {
      await assertShows(
        page,
        text,
        { x: 30, y: -20, zoom: 2, turned: true },
        `${name}, by a camera`,
      );
    }
    await effects.evaluate((own) => own.destroy());
  }
}

async function survivesLoss(page: Page) {
  await playStill(page, plain);
  await page.evaluate(async () => {
    await game.frame();
    const extension = game.gl?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    await kit.frames(5);
    extension?.restoreContext();
    await kit.until(() => game.gl?.isContextLost() === false);
  });
  await assertShows(page, plain, still, "after the loss");
}

/** Half of the rounds draw a mesh, and every round has a display object of its own besides. */
async function leaksNothing(page: Page) {
  const rounds = await page.evaluateHandle(
    async (texts) => {
      const brief = (text: string) => text.replaceAll("burst = 25", "burst = 2\nlifetime = 0.03");
      const loaded = await Promise.all(texts.map((text) => game.loadEffect({ text: brief(text) })));
      const lasting = game.add({});
      return async (count: number) => {
        for (let round = 0; round < count; round++) {
          for (const effect of loaded) {
            const passing = game.add({});
            const all = Array.from({ length: 10 }, (_, x) =>
              lasting.play(effect, { x, tint: "red" }),
            );
            // Paused, they are drawn even if a frame takes longer than they live.
            const held = [...all, passing.play(effect)];
            for (const instance of held) instance.setPaused(true);
            await game.frame();
            for (const instance of held) instance.setPaused(false);
            passing.destroy();
            await kit.until(() => all.every(({ playing }) => !playing));
          }
        }
        return engineBytes();
      };
    },
    [plain, shaded],
  );
  const measure = async (count: number) => {
    const engine = await rounds.evaluate((play, times) => play(times), count);
    return { engine, ...(await measureResources(page)) };
  };
  const [early, late] = [await measure(15), await measure(50)];
  console.log(
    `grown by ${late.engine - early.engine} B in the engine, ${late.heap - early.heap} B outside`,
  );
  assert.deepEqual(late.counts, early.counts);
  assert.ok(late.engine - early.engine < 16_000 && late.heap - early.heap < 400_000);
}

const tarball = (await run("npm", ["pack", "--silent", "--pack-destination", folder])).trim();

for (const [title, { engine, install, renderer }] of Object.entries(projects)) {
  const name = title.replace(" ", "-");
  const project = join(folder, name);
  const options = { open: null };
  describe(`with ${title}`, () => {
    before(async () => {
      await cp(path(`examples/${engine}`), project, { recursive: true });
      for (const file of [engine, "game"])
        await cp(path(`test/games/${file}.ts`), `${project}/${file}.ts`);
      await put({
        [`${name}/package.json`]: '{ "private": true, "type": "module" }',
        [`${name}/check.html`]: `<!doctype html><link rel="icon" href="data:,">
          <body style="margin: 0"><script type="module" src="./${engine}.ts"></script>`,
        [`${name}/vite.config.js`]: `export default {
          base: "./", build: { rollupOptions: { input: ["index.html", "check.html"] } } }`,
      });
      const quietly = ["--no-audit", "--no-fund", "--prefer-offline"];
      await run("npm", ["install", ...quietly, `../${tarball}`, "vite", install], project);
      await run(join(project, "node_modules/.bin/vite"), ["build"], project);
    });

    it("has types that pass a strict check of the example", async () => {
      const flags = "--noEmit --strict --skipLibCheck --target es2022 --module preserve".split(" ");
      assert.equal(await run(path("node_modules/.bin/tsc"), [...flags, "main.ts"], project), "");
    });

    inBrowser(
      `an effect lies between two sprites in ${renderer}, and agrees with the CPU's picture`,
      async (page) => {
        await start(page, name);
        assert.equal(await page.evaluate(() => game.renderer), renderer);
        await agrees(page);
      },
      options,
    );

    inBrowser(
      "it is back after the context is lost",
      (page) => start(page, name).then(() => survivesLoss(page)),
      { ...options, logs: /Context (lost|restored)/i },
    );

    inBrowser(
      "a thousand plays leak nothing",
      async (page) => {
        await page.addInitScript(installCounters);
        await start(page, name);
        await leaksNothing(page);
      },
      options,
    );

    inBrowser(
      "the example game can be played",
      async (page) => {
        await page.goto(`${url}${name}/dist/`);
        await page.waitForSelector("canvas");
        for (let i = 0; (await page.innerText("#score")) === "0"; i++) {
          await page.mouse.click(500 - 110 * (i % 4), 200, { delay: 300 });
        }
        await page.screenshot({ path: path(`build/${name}.png`) });
      },
      { ...options, viewport: { width: 640, height: 400 } },
    );
  });
}
