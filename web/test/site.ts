// One server for all the tests, the native command beside it, and scenes that many tests use.

import { build } from "esbuild";
import assert from "node:assert/strict";
import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { native, path, run } from "../scripts/paths.js";
import { serve } from "../scripts/server.js";

declare global {
  const kit: typeof import("./kit.js").kit;
}

/** As for the native GL renderer, in levels of 255. */
export const tolerance = 3;

/** A folder outside the checkout. The server serves all of it, with the playground at its root. */
export const folder = await mkdtemp(join(tmpdir(), "mote-web-"));
await cp(path("build/site"), folder, { recursive: true });
await build({ entryPoints: [path("test/kit.ts")], outdir: folder, bundle: true, format: "esm" });
await writeFile(
  join(folder, "blank.html"),
  `<!doctype html><link rel="icon" href="icon.svg"><body style="margin: 0">
  <script type="module" src="kit.js"></script>`,
);

const server = await serve(folder);
export const { url } = server;

after(async () => {
  server.close();
  await rm(folder, { recursive: true });
});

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
