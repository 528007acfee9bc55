// Fetches an effect, compiles it if it is text, and loads the parts of the engine that it needs.

import { type Bytes, fromBase64 } from "../bytes.js";
import { OutOfMemory } from "../engine/engine.js";
import { loadParts, partsFor, sharedEngine, withParts } from "../engine/modules.js";
import { fetchFile, pageRelative } from "../fetch-file.js";
import { messageOf, SceneError } from "../scene-error.js";
import { suggestion } from "../suggest.js";
import type { Source } from "../reader/read.js";
import type { Scene } from "../types.js";
import { Effect } from "./effect.js";

const compiledMagic = "\x89motefx";

const isBuiltIn = (scene: Scene) => typeof scene === "string" && /^[\w-]+$/.test(scene);

function loadError(name: string, cause: string): SceneError {
  const message = `${name}: ${cause}`;
  return new SceneError([{ severity: "error", line: 0, column: 0, key: "", cause, message }]);
}

async function builtIn(name: string): Promise<Source> {
  const { default: effects } = await import("built:effects");
  const entry = Object.hasOwn(effects, name) ? effects[name] : undefined;
  if (!entry) {
    const hint = suggestion(name, Object.keys(effects)) || `; for a file, write "./${name}"`;
    throw loadError(name, `there is no such built-in scene${hint}`);
  }
  const [{ default: base64 }] = await Promise.all([entry[1](), loadParts(entry[0])]);
  return { name, text: fromBase64(base64) };
}

/** Any other value would be fetched as the URL that it converts to. */
function checkKind(scene: unknown): void {
  if (typeof scene === "string" || scene instanceof Uint8Array) return;
  if (scene && typeof scene === "object" && ("text" in scene || "href" in scene)) return;
  throw new TypeError(
    `mote: a scene is a URL, a name, a Uint8Array or { text }, not ${String(scene)}`,
  );
}

async function fetchSource(scene: Scene, signal?: AbortSignal): Promise<Source> {
  checkKind(scene);
  if (scene instanceof Uint8Array) return { name: "scene", text: new Uint8Array(scene) };
  if (isBuiltIn(scene)) return builtIn(scene as string);
  if (typeof scene === "string" && scene.includes("\n")) {
    throw new TypeError("mote: a string is a scene's URL or name; give its text as { text }");
  }
  if (typeof scene === "object" && "text" in scene) {
    const { text, url, files = {} } = scene;
    return { name: String(url ?? "scene"), text, files, base: url ?? "" };
  }
  // Bundlers turn small files into data URLs, which make poor names and have no folder.
  const inline = /^(data|blob):/.test(String(scene));
  const name = inline ? "scene" : String(scene);
  const file = await fetchFile(() => pageRelative(scene), signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw loadError(name, messageOf(error));
  });
  if (!file) throw loadError(name, "there is no such file");
  return { name, text: file.bytes, base: inline ? "" : file.url };
}

function isCompiled(text: Bytes | string): text is Bytes {
  return typeof text !== "string" && String.fromCharCode(...text.subarray(0, 7)) === compiledMagic;
}

/** Throws unless it is a valid compiled effect. */
function check(name: string, bytes: Bytes): void {
  const engine = sharedEngine();
  const { wasm, heap } = engine;
  engine.call((error) => {
    const effect = wasm.mote_load_compiled(heap.copy(bytes), bytes.length, error);
    if (!effect) throw loadError(name, heap.cString(error + 4).replace("the effect: ", ""));
    wasm.mote_effect_destroy(effect);
  });
}

async function compile(source: Source, signal?: AbortSignal, tooLarge?: boolean) {
  const [{ compileScene }] = await Promise.all([
    import("../reader/compile-scene.js"),
    loadParts(partsFor(["text"])),
  ]);
  return compileScene(source, signal, tooLarge);
}

/**
 * Loads an effect for `use`, which is "page" or "game", and returns `start(effect)`. That is part
 * of the loading, so it may be called more than once.
 */
export async function load<T>(
  scene: Scene,
  use: string,
  start: (effect: Effect) => T,
  signal?: AbortSignal,
): Promise<T> {
  const [source] = await Promise.all([fetchSource(scene, signal), loadParts(partsFor([use]))]);
  const { name, text } = source;
  const { bytes, warnings } = isCompiled(text)
    ? { bytes: text, warnings: [] }
    : await compile(source, signal);
  if (bytes === text && !isBuiltIn(scene)) {
    await loadParts(partsFor(["checks"]));
    await withParts(() => check(name, bytes));
  }
  const effect = await withParts(() => new Effect(sharedEngine(), bytes, warnings));
  await loadParts(partsFor(effect.uses));
  try {
    return await withParts(() => {
      signal?.throwIfAborted();
      return start(effect);
    });
  } catch (error) {
    if (error instanceof OutOfMemory && bytes !== text) await compile(source, signal, true);
    throw error;
  }
}
