import { fromBase64 } from "./bytes.js";

// A feature test: a module whose one function makes a SIMD vector and throws.
const probe = "AGFzbQEAAAABBAFgAAADAgEADQMBAAAKCwEJAEEA/Q8aCAAL";

let compiled: Promise<WebAssembly.Module> | undefined;

async function download(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(fromBase64(probe))) {
    throw new Error("mote needs WebAssembly with SIMD and exceptions, which this browser lacks");
  }
  try {
    // Not compileStreaming(), which fails unless the server knows the type of a .wasm file.
    const response = await fetch(new URL("./mote.wasm", import.meta.url));
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch {
    // Some bundlers move this module and leave that file behind. All of them follow an import.
    return WebAssembly.compile(fromBase64((await import("built:wasm")).default));
  }
}

/** Compiles the module once per page. After a failure, the next call tries again. */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= download().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}
