// Makes the package in dist/.

import { build } from "esbuild";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import manifest from "../package.json" with { type: "json" };
import type { Bytes } from "../src/bytes.js";
import { built, exportDefault, forBrowsers } from "./bundle.js";
import { type BuiltIns, native, path, run, wasmFile } from "./paths.js";
import { splitModule } from "./split/index.js";

/** These are of 0.1, and plainer than today's. */
const earlierScenes = ["confetti", "fire", "fireworks", "fountain", "rain", "snow", "sparks"];

const entries = ["index", "element", "scenes", "world", "pixi", "phaser"];

async function compileEffects(names: readonly string[]): Promise<Record<string, Bytes>> {
  const effects: Record<string, Bytes> = {};
  await mkdir(path("build/effects"), { recursive: true });
  for (const name of names) {
    const file = path(`build/effects/${name}.motefx`);
    await run(native("mote"), ["compile", name, "-o", file]);
    effects[name] = new Uint8Array(await readFile(file));
  }
  return effects;
}

/** Writes a script that has the bytes, and returns the code that loads it. */
async function embed(name: string, bytes: Uint8Array): Promise<string> {
  await writeFile(path(`dist/${name}.js`), exportDefault(Buffer.from(bytes).toString("base64")));
  return `() => import("./${name}.js")`;
}

export async function buildPackage({ version, scenes, stencils }: BuiltIns): Promise<void> {
  if (version !== manifest.version) {
    throw new Error(`package.json has version ${manifest.version}, but the engine has ${version}`);
  }
  const effects = await compileEffects(Object.keys(scenes));
  const texts = Object.values(scenes).map(({ text }) => text);
  for (const name of earlierScenes)
    texts.push(await readFile(path(`../effects/0.1/${name}.toml`), "utf8"));
  const { parts, exportNames, partsOfUse, partsOfEffect } = await splitModule(
    wasmFile,
    effects,
    texts,
  );

  await rm(path("dist"), { recursive: true, force: true });
  for (const folder of ["effects", "wasm"])
    await mkdir(path(`dist/${folder}`), { recursive: true });
  const files = parts.map(async (bytes, i) => {
    const name = `wasm/mote-${i}`;
    await writeFile(path(`dist/${name}.wasm`), bytes);
    return `[() => new URL("./${name}.wasm", import.meta.url), ${await embed(name, bytes)}]`;
  });
  const effectEntries = Object.entries(effects).map(
    async ([name, bytes]) =>
      `"${name}": [${partsOfEffect[name] ?? 0}, ${await embed(`effects/${name}`, bytes)}]`,
  );
  const modules = {
    parts: `export const files = [${(await Promise.all(files)).join()}];
      export const uses = ${JSON.stringify(partsOfUse)};`,
    effects: `export default {${(await Promise.all(effectEntries)).join()}}`,
    scenes: exportDefault(scenes),
    stencils: exportDefault(
      stencils.map(({ coverage, ...rest }) => ({
        ...rest,
        base64: Buffer.from(coverage).toString("base64"),
      })),
    ),
  };
  await build({
    ...forBrowsers,
    entryPoints: entries.map((name) => path(`src/${name}.ts`)),
    outdir: path("dist"),
    splitting: true,
    mangleProps: /^(mote|web)_/,
    mangleCache: exportNames,
    inject: [path("src/common.ts")],
    external: ["pixi.js"],
    plugins: [built(modules)],
  });
  await cp(path("node_modules/chardet/LICENSE"), path("dist/LICENSE.chardet.txt"));
  await cp(path("../LICENSE"), path("LICENSE"));
  await run(path("node_modules/.bin/tsc"), ["-p", "tsconfig.build.json"]);
}
