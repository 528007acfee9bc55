import { fromBase64 } from "./bytes.js";

// A function that makes a SIMD vector and throws.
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

/** The module is compiled once for the page. A failure is not remembered. */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= download().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}
