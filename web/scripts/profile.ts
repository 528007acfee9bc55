// Finds out which functions of the module a scene calls as it is read, started and played.

import { readFile } from "node:fs/promises";
import { Engine } from "../src/engine.js";
import { path, run, wasmFile } from "./paths.js";

interface Instrumented {
  readonly memory: WebAssembly.Memory;
  __write_profile(address: number, capacity: number): number;
}

const pageBytes = 65536;

/**
 * For each scene that plays without the extras, whether it calls each function that the module
 * defines.
 */
export async function profile(scenes: readonly string[]): Promise<boolean[][]> {
  const file = path("build/instrumented.wasm");
  await run("wasm-split", ["--all-features", "--instrument", wasmFile, "-o", file]);
  const module = await WebAssembly.compile(new Uint8Array(await readFile(file)));
  const profiles: boolean[][] = [];
  for (const bytes of scenes) {
    const engine = await Engine.create(module);
    if (engine.read({ name: "scene", bytes }).length > 0 || engine.wasm.needsExtras()) continue;
    for (const idle of [true, false]) engine.wasm.start(-1, false, idle);
    engine.wasm.advance(0.2);
    engine.wasm.collect();
    const wasm = engine.wasm as unknown as Instrumented;
    const address = wasm.memory.grow(1) * pageBytes;
    const size = wasm.__write_profile(address, pageBytes);
    // A hash of the module comes first, and then the time of each function's first call.
    const times = new Uint32Array(wasm.memory.buffer.slice(address + 8, address + size));
    profiles.push([...times].map((time) => time > 0));
  }
  return profiles;
}
