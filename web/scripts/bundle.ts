// What the bundles of the package and of the playground have in common.

import type { Plugin } from "esbuild";

export const forBrowsers = { bundle: true, format: "esm", target: "es2022", minify: true } as const;

export const exportDefault = (value: unknown) => `export default ${JSON.stringify(value)}`;

/** Supplies the modules of a built.d.ts, from their code. What they import is left as it is. */
export function built(modules: Record<string, string>): Plugin {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.slice("built:".length),
        namespace: "built",
      }));
      bundler.onResolve({ filter: /./, namespace: "built" }, ({ path }) => ({
        path,
        external: true,
      }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
        contents: modules[path] ?? "",
      }));
    },
  };
}
