// Runs a TypeScript program of this folder: node scripts/run.js scripts/build.ts

import { build } from "esbuild";
import { fileURLToPath } from "node:url";

const entry = process.argv[2] ?? "";
const program = new URL(`../build/run/${entry.replace(/\W/g, "-")}.js`, import.meta.url);
await build({
  entryPoints: [entry],
  outfile: fileURLToPath(program),
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  sourcemap: "inline",
});
process.setSourceMapsEnabled(true);
await import(program.href);
