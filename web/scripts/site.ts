// Makes the playground in build/site/.

import { build, type Plugin } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm } from "node:fs/promises";
import { built, exportDefault, forBrowsers } from "./bundle.js";
import { type BuiltIns, native, path, run } from "./paths.js";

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
export async function buildSite({ scenes }: BuiltIns): Promise<void> {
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
  const schema = await readFile(path("../docs/scene.schema.json"), "utf8");
  await build({
    ...forBrowsers,
    entryPoints: ["main.ts", "style.css", "index.html", "icon.svg"].map((name) =>
      path(`playground/${name}`),
    ),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: site,
    plugins: [packaged, built({ schema: exportDefault(JSON.parse(schema)) })],
  });
  const filter = (file: string) => !file.endsWith(".d.ts");
  await cp(path("dist"), `${site}/mote`, { recursive: true, filter });
  for (const [name, { text }] of Object.entries(scenes)) {
    await cp(await thumbnail(name, text), `${site}/gallery/${name}.png`);
  }
}
