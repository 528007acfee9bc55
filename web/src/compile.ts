import { fromBase64 } from "./bytes.js";

// A feature test: a module whose one function makes a SIMD vector and throws.
const probe = "AGFzbQEAAAABBAFgAAADAgEADQMBAAAKCwEJAEEA/Q8aCAAL";

type Embedded = () => Promise<{ default: string }>;

async function download(url: () => URL, embedded: Embedded): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(fromBase64(probe))) {
    throw new Error("mote needs WebAssembly with SIMD and exceptions, which this browser lacks");
  }
  try {
    // Not compileStreaming(), which fails unless the server knows the type of a .wasm file.
    const response = await fetch(url());
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch {
    // Some bundlers move this module and leave that file behind. All of them follow an import.
    return WebAssembly.compile(fromBase64((await embedded()).default));
  }
}

/** Compiles a module once per page. After a failure, the next call tries again. */
function once(url: () => URL, embedded: Embedded): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | undefined;
  return () =>
    (compiled ??= download(url, embedded).catch((error: unknown) => {
      compiled = undefined;
      throw error;
    }));
}

export const compile = once(
  () => new URL("./mote.wasm", import.meta.url),
  () => import("built:wasm"),
);

/** The code that only some scenes need: see scripts/split.ts. */
export const compileExtras = once(
  () => new URL("./mote-extras.wasm", import.meta.url),
  () => import("built:extras"),
);
