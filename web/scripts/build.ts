// Makes the package in dist/, and the playground in build/site/.

import { build, type Plugin } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rm } from "node:fs/promises";
import manifest from "../package.json" with { type: "json" };
import { builtIns, native, path, run } from "./paths.js";
import { splitModule } from "./split.js";

const { version, scenes, stencils } = await builtIns();
if (version !== manifest.version) {
  throw new Error(`package.json has version ${manifest.version}, but the engine has ${version}`);
}

const forBrowsers = { bundle: true, format: "esm", target: "es2022", minify: true } as const;

/** Supplies the modules of src/built.d.ts. */
function built(modules: Record<string, unknown>): Plugin {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.slice("built:".length),
        namespace: "built",
      }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
        contents: `export default ${JSON.stringify(modules[path])}`,
      }));
    },
  };
}

async function buildPackage() {
  await rm(path("dist"), { recursive: true, force: true });
  await mkdir(path("dist"));
  // Few of today's scenes are plain, so those of 0.1 stand for the plain scenes that people write.
  const earlier = (await readdir(path("../effects/0.1"))).filter((name) => name.endsWith(".toml"));
  const texts = await Promise.all(
    earlier.map((name) => readFile(path(`../effects/0.1/${name}`), "utf8")),
  );
  await splitModule(texts, path("dist/mote.wasm"), path("dist/mote-extras.wasm"));
  const modules = {
    scenes,
    stencils: stencils.map(({ coverage, ...rest }) => ({
      ...rest,
      base64: Buffer.from(coverage).toString("base64"),
    })),
    wasm: await readFile(path("dist/mote.wasm"), "base64"),
    extras: await readFile(path("dist/mote-extras.wasm"), "base64"),
  };
  await build({
    ...forBrowsers,
    entryPoints: ["index", "element", "scenes"].map((name) => path(`src/${name}.ts`)),
    outdir: path("dist"),
    splitting: true,
    plugins: [built(modules)],
  });
  await cp(path("node_modules/chardet/LICENSE"), path("dist/LICENSE.chardet.txt"));
  await cp(path("../LICENSE"), path("LICENSE"));
  await run(path("node_modules/.bin/tsc"), ["-p", "tsconfig.build.json"]);
}

/** Drawn by the native renderer, and kept until the scene changes. */
async function thumbnail(name: string, text: string): Promise<string> {
  const digest = createHash("sha256").update(text).digest("hex").slice(0, 16);
  const file = path(`build/thumbnails/${digest}.png`);
  if (existsSync(file)) return file;
  await mkdir(path("build/thumbnails"), { recursive: true });
  const early = name === "galaxy" ? ["--time", "1"] : []; // its steps take a thousand times as long
  await run(native("mote"), ["render", name, "--size", "240x150", "-o", file, ...early]);
  return file;
}

/** The playground uses a copy of the package, as any page would. */
async function buildSite() {
  const site = path("build/site");
  await rm(site, { recursive: true, force: true });
  const packaged: Plugin = {
    name: "packaged",
    setup(bundler) {
      bundler.onResolve({ filter: /^mote-particles/ }, ({ path }) => ({
        path: `./mote/${path.split("/")[1] ?? "index"}.js`,
        external: true,
      }));
    },
  };
  await build({
    ...forBrowsers,
    entryPoints: ["main.ts", "style.css", "index.html", "icon.svg"].map((name) =>
      path(`playground/${name}`),
    ),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: site,
    plugins: [packaged],
  });
  const filter = (file: string) => !file.endsWith(".d.ts");
  await cp(path("dist"), `${site}/mote`, { recursive: true, filter });
  for (const [name, { text }] of Object.entries(scenes)) {
    await cp(await thumbnail(name, text), `${site}/gallery/${name}.png`);
  }
}

await buildPackage();
await buildSite();
