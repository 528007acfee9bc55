// Downloads the engine's parts. A set of parts is a number with a bit for each; bit 0 is the core.

import { files, uses } from "built:parts";
import { fromBase64 } from "../bytes.js";
import { Engine, MissingPart } from "./engine.js";
import { fromStreams } from "./streams.js";

// A feature test: a module whose one function makes a SIMD vector.
const probe = "AGFzbQEAAAABBAFgAAADAgEACgkBBwBBAP0PGgs=";

const modules: WebAssembly.Module[] = [];
const downloads: (Promise<unknown> | undefined)[] = [];

async function compile(file: BufferSource): Promise<WebAssembly.Module> {
  return WebAssembly.compile(fromStreams(await WebAssembly.compile(file)));
}

async function download([url, embedded]: (typeof files)[number]): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(fromBase64(probe))) {
    throw new Error("mote needs WebAssembly with SIMD, which this browser lacks");
  }
  try {
    const response = await fetch(url());
    return await compile(await response.arrayBuffer());
  } catch {
    // Some bundlers move this module and leave that file behind. All of them follow an import.
    return compile(fromBase64((await embedded()).default));
  }
}

/** Each is compiled once for the page. After a failure, the next call tries again. */
export async function loadParts(parts: number): Promise<void> {
  await Promise.all(
    files.map(async (file, i) => {
      if (((parts | 1) & (1 << i)) === 0) return;
      await (downloads[i] ??= download(file).then(
        (module) => (modules[i] = module),
        (error: unknown) => {
          downloads[i] = undefined;
          throw error;
        },
      ));
    }),
  );
}

export function partsFor(names: readonly string[]): number {
  return names.reduce((parts, name) => parts | (uses[name] ?? 0), 0);
}

/**
 * Returns a function that gives the same engine until that has failed or grown large. Only its
 * users keep an engine alive, so its memory is freed with the last of them.
 */
export function engineSource(): () => Engine {
  let latest: WeakRef<Engine> | undefined;
  return () => {
    let engine = latest?.deref();
    if (!engine?.takesMore) latest = new WeakRef((engine = new Engine(modules)));
    engine.link();
    return engine;
  };
}

/** The engine for a new world. */
export const sharedEngine = engineSource();

/**
 * Runs `load` again whenever it has called into a part that is missing. Only loading may do that:
 * the parts that an effect plays with are known beforehand.
 */
export async function withParts<T>(load: () => T | Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      if (!(error instanceof MissingPart)) throw error;
      await loadParts(1 << error.part);
    }
  }
}
