// The tarball, as its users get it, in a fresh project outside the checkout.

import { build } from "esbuild";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import type { Page } from "playwright-core";
import { path, run } from "../scripts/paths.js";
import { disc, folder, inBrowser, nativeHash, put, url } from "./browser.js";

const project = join(folder, "project");
const icon = '<!doctype html><link rel="icon" href="data:,">';

const app = `import { mount, type Player, SceneError } from "mote-particles";
import "mote-particles/element";
import type { World } from "mote-particles/world";

const canvas = document.body.appendChild(document.createElement("canvas"));
const element = document.createElement("mote-scene");
element.src = new URL("./disc.toml", import.meta.url).href;
document.body.append(element);
Promise.all([mount(canvas, "dissolve", { autoplay: false }), element.ready])
  .then(([player, other]: Player[]) => {
    player.seek(1);
    document.title = \`\${player.hash()} \${other.particles}\`;
  })
  .catch((error) => (document.title = error instanceof SceneError ? error.cause : String(error)));

// @ts-expect-error: the types are real
export const wrong = () => mount(canvas, "fire", { fit: "fill" });
// @ts-expect-error: so are these
export const wrongToo = (world: World) => world.play("fire");`;

async function assertAppRuns(page: Page, address: string) {
  await page.goto(address);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), `${await nativeHash("dissolve", 1)} 1`);
}

/** The names of the package's files that a page asks for. */
function watchDownloads(page: Page): string[] {
  const names: string[] = [];
  page.on("request", (request) => names.push(request.url().split("/").pop() ?? ""));
  return names;
}

describe("the tarball", () => {
  before(async () => {
    await put({
      "project/package.json": '{ "private": true, "type": "module" }',
      "project/index.html": `${icon}<body><script type="module" src="./app.ts"></script>`,
      "project/app.ts": app,
      "project/disc.toml": disc.text,
    });
    const packed = await run("npm", ["pack", "--silent", "--pack-destination", project]);
    const quietly = ["--no-audit", "--no-fund", "--prefer-offline"];
    await run("npm", ["install", ...quietly, `./${packed.trim()}`, "vite"], project);
  });

  const vite = join(project, "node_modules/.bin/vite");
  const setting = { open: null };

  inBrowser(
    "works in a build by Vite",
    async (page) => {
      await run(vite, ["build", "--base", "./"], project);
      const names = watchDownloads(page);
      await assertAppRuns(page, `${url}project/dist/`);
      // The engine's parts come as files, and not as their copies inside scripts.
      const parts = names.filter((name) => /^mote-\d/.test(name));
      assert.ok(parts.length > 1 && parts.every((name) => name.endsWith(".wasm")), parts.join());
    },
    setting,
  );

  inBrowser(
    "works in Vite's development server",
    async (page) => {
      const env = { ...process.env, NO_COLOR: "1" };
      const server = spawn(vite, ["--host", "127.0.0.1"], { cwd: project, env });
      try {
        const address = await new Promise<string>((resolve, reject) => {
          let output = "";
          server.on("exit", () => reject(new Error(`Vite ended: ${output}`)));
          server.stdout.on("data", (chunk) => {
            const found = /http:\S+\/\s/.exec((output += String(chunk)));
            if (found) resolve(found[0].trim());
          });
        });
        await assertAppRuns(page, address);
      } finally {
        server.kill();
      }
    },
    { ...setting, logs: /404/ },
  );

  inBrowser(
    "works through a bundler that leaves the .wasm file behind",
    async (page) => {
      const entryPoints = [join(project, "app.ts")];
      const outdir = join(project, "bundled");
      await build({ entryPoints, outdir, bundle: true, splitting: true, format: "esm" });
      await put({
        "project/bundled/disc.toml": disc.text,
        "project/bundled/index.html": `${icon}<body><script type="module" src="app.js"></script>`,
      });
      await assertAppRuns(page, `${url}project/bundled/`);
    },
    { ...setting, logs: /404/ },
  );

  it("has types that pass a strict check", async () => {
    const flags = "--noEmit --strict --target es2022 --module nodenext".split(" ");
    assert.equal(await run(path("node_modules/.bin/tsc"), [...flags, "app.ts"], project), "");
  });

  it("can be imported on a server", async () => {
    const program = `import { mount } from "mote-particles";
      import "mote-particles/element";
      import "mote-particles/phaser";
      import { scenes } from "mote-particles/scenes";
      await mount(null, scenes.fire).catch((error) => console.log(error.message));`;
    const output = await run(process.execPath, ["--input-type=module", "-e", program], project);
    assert.equal(output, "mote: mount() needs a browser\n");
  });
});
