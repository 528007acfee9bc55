// The paths of the package and of the compiled parts, which `./dev` builds.

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Resolves a path relative to web/. Programs run as build/run/NAME.js. */
export const path = (name: string) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const wasmFile = path("../build-wasm/bin/mote.wasm");
export const native = (program: string) => path(`../build/bin/${program}`);

/** Returns a program's standard output. If it fails, the error's message includes that output. */
export async function run(program: string, args: string[], cwd = path("")): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    if (error instanceof Error && "stdout" in error) error.message += String(error.stdout);
    throw error;
  }
}

/** What tools/built_ins.cpp prints. */
export interface BuiltIns {
  version: string;
  scenes: Record<string, { summary: string; category: string; text: string }>;
  stencils: { text: string; size: number; width: number; coverage: number[] }[];
}

export async function builtIns(): Promise<BuiltIns> {
  return JSON.parse(await run(native("mote_built_ins"), [])) as BuiltIns;
}
