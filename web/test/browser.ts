// One Chromium and one server for all the tests.

import { build } from "esbuild";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, it } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { native, path, run } from "../scripts/paths.js";
import { serve } from "../scripts/server.js";

declare global {
  const kit: typeof import("./kit.js").kit;
}

function findChromium(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((bin) => join(bin, "chromium"));
  const found = process.env.CHROMIUM ?? candidates.find((file) => existsSync(file));
  if (!found) throw new Error("chromium is not on PATH; CHROMIUM may name it");
  return found;
}

/** A folder outside the checkout. The server serves all of it, with the playground at its root. */
export const folder = await mkdtemp(join(tmpdir(), "mote-web-"));
await cp(path("build/site"), folder, { recursive: true });
await build({ entryPoints: [path("test/kit.ts")], outdir: folder, format: "esm" });
await writeFile(
  join(folder, "blank.html"),
  `<!doctype html><link rel="icon" href="icon.svg"><body style="margin: 0">
  <script type="module" src="kit.js"></script>`,
);

const server = await serve(folder);
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});
export const { url } = server;

after(async () => {
  await browser.close();
  server.close();
  await rm(folder, { recursive: true });
});

export interface PageOptions extends BrowserContextOptions {
  /** Relative to the server. By default it is a blank page with the kit; null opens none. */
  readonly open?: string | null;
  /** The errors and warnings that the page is meant to log. Any other fails the test. */
  readonly logs?: RegExp;
}

/** Warnings caused by the tests' own pixel reads, and by releasing a context. */
const harmless = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL: loseContext/;

export function inBrowser(
  title: string,
  test: (page: Page) => Promise<void>,
  pageOptions?: PageOptions,
) {
  const { open = "blank.html", logs, ...options } = pageOptions ?? {};
  it(title, { timeout: 300_000 }, async (t) => {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    const logged: string[] = [];
    page.on("pageerror", (error) => logged.push(error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) logged.push(message.text());
    });
    if (open !== null) await page.goto(url + open);
    if (open === "blank.html") await page.waitForFunction(() => "kit" in globalThis);
    await test(page);
    const unexpected = logged.filter((line) => !harmless.test(line) && !logs?.test(line));
    assert.deepEqual(unexpected, []);
  });
}

/** Puts files on the server. */
export async function put(files: Record<string, string | Uint8Array>): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

/** Runs the native command in the server's folder. */
export const mote = (...args: string[]) => run(native("mote"), args, folder);

export async function nativeHash(scene: string, time: number, ...args: string[]) {
  const stats = await mote("simulate", scene, "--stats", "--time", String(time), ...args);
  return (JSON.parse(stats) as { hash: string }).hash;
}

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}±${tolerance}`);
}

/** A white disc, 10 px across, that stays at the centre of a scene of 200 x 100. */
export const disc = {
  text: `canvas = { size = [200, 100], background = "#000080" }
[[emitter]]
name = "disc"
burst = 1
size = 10`,
};

/** That disc, with more keys. */
export const discWith = (keys: string) => ({ text: `${disc.text}\n${keys}` });

/** A thin stream across a scene of 200 x 100. Its field is far away until the pointer takes it. */
export const stream = {
  text: `canvas = { size = [200, 100] }
[[emitter]]
position = [-100, 0]
rate = 240
speed = 100
lifetime = 2
[[field]]
name = "magnet"
position = [0, 1e6]
mass = 30
softening = 20`,
};
