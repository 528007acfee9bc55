// Fetches a scene and its files, and parses them in a new engine instance.

import type { Bytes } from "./bytes.js";
import { compile, compileExtras } from "./compile.js";
import { Engine } from "./engine.js";
import { messageOf, SceneError } from "./scene-error.js";
import { fetchFile, SceneFiles } from "./scene-files.js";
import type { Surface } from "./surface.js";
import type { Diagnostic, Scene, SceneOptions } from "./types.js";

export interface Loaded {
  readonly engine: Engine;
  readonly options: SceneOptions;
  readonly warnings: readonly Diagnostic[];
}

interface Source {
  /** For diagnostics. */
  readonly name: string;
  readonly bytes: Bytes | string;
  /** The URL that its file names are relative to. */
  readonly base: string;
}

function loadError(name: string, cause: string): SceneError {
  const message = `${name}: ${cause}`;
  return new SceneError([{ severity: "error", line: 0, column: 0, key: "", cause, message }]);
}

async function builtIn(name: string): Promise<Source> {
  const { scenes } = await import("./scenes.js");
  const scene = Object.hasOwn(scenes, name) ? scenes[name] : undefined;
  if (scene) return { name, bytes: scene.text, base: document.baseURI };
  throw loadError(name, `there is no such built-in scene; for a file, write "./${name}"`);
}

async function fetchSource(scene: Scene, signal: AbortSignal): Promise<Source> {
  if (typeof scene === "string" && /^[\w-]+$/.test(scene)) return builtIn(scene);
  if (typeof scene === "string" && scene.includes("\n")) {
    throw new TypeError("mote: a string is a scene's URL or name; give its text as { text }");
  }
  if (typeof scene === "object" && "text" in scene) {
    const base = new URL(scene.url ?? "", document.baseURI).href;
    return { name: String(scene.url ?? "scene"), bytes: scene.text, base };
  }
  // Bundlers turn small files into data URLs, which make poor names and have no folder.
  const inline = /^(data|blob):/.test(String(scene));
  const name = inline ? "scene" : String(scene);
  const file = await fetchFile(() => new URL(scene, document.baseURI), signal).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw loadError(name, messageOf(error));
    },
  );
  if (!file) throw loadError(name, "there is no such file");
  return { name, bytes: file.bytes, base: inline || !file.url ? document.baseURI : file.url };
}

/** Starts the scene, or starts it again. */
export function start({ engine, options }: Loaded): void {
  engine.wasm.start(options.seed ?? -1, options.loop ?? false, options.idle ?? false);
}

export async function load(
  scene: Scene,
  options: SceneOptions,
  surface: Surface,
  signal: AbortSignal,
): Promise<Loaded> {
  const { seed = 0 } = options;
  if (!Number.isSafeInteger(seed) || seed < 0) {
    throw new RangeError(`mote: a seed must be a whole number from 0, not ${seed}`);
  }
  const [module, source] = await Promise.all([compile(), fetchSource(scene, signal)]);
  await surface.restore();
  signal.throwIfAborted();
  const files = new SceneFiles(source.base, signal, (bitmap) => surface.readPixels(bitmap));
  const read = async (extras?: WebAssembly.Module): Promise<Loaded> => {
    const engine = await Engine.create(module, surface);
    if (extras) await engine.addExtras(extras);
    let diagnostics: Diagnostic[];
    do {
      signal.throwIfAborted();
      diagnostics = engine.read(source, files);
    } while (await files.catchUp());
    if (diagnostics.some(({ severity }) => severity === "error")) throw new SceneError(diagnostics);
    if (!extras && engine.wasm.needsExtras()) await engine.addExtras(await compileExtras());
    if (options.variant) engine.setVariant(options.variant);
    for (const [name, value] of Object.entries(options.params ?? {})) engine.setParam(name, value);
    const loaded = { engine, options, warnings: diagnostics };
    // A burst may start it idle later, when it would be too late to fetch what that calls.
    if (!extras) engine.wasm.start(-1, false, true);
    start(loaded);
    return loaded;
  };
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // That engine trapped in a call to the extras, so a new one reads the scene.
    return await read(await compileExtras());
  } finally {
    files.close();
  }
}
