// The module as the linker made it, in the text format, with its call graph.

import { readFile } from "node:fs/promises";
import { path, run } from "../paths.js";
import { Cursor, sectionIds, sectionOf } from "./binary.js";

export interface Func {
  /** Its label in the text. */
  readonly id: string;
  /** As in C++, with its parameters. */
  readonly name: string;
  readonly text: string;
  /** Such as `(param i32 f32) (result i32)`. */
  readonly signature: string;
  readonly bytes: number;
  /** Those that it calls directly, without the imported ones. */
  readonly callees: Func[];
}

export interface LinkedModule {
  /** The lines before the first function. */
  readonly header: readonly string[];
  /** In the order of the file. */
  readonly functions: readonly Func[];
  /** The labels in the table, from slot 1. */
  readonly table: readonly string[];
  readonly exports: ReadonlyMap<string, Func>;
}

export const features = [
  "simd",
  "bulk-memory",
  "sign-ext",
  "nontrapping-float-to-int",
  "mutable-globals",
].map((name) => `--enable-${name}`);

const functionNames = 1;

export const calledIds = (text: string) =>
  new Set(Array.from(text.matchAll(/\(call (\$[^\s)]+)/g), ([, id = ""]) => id));

/** Cuts a module's text into its header and its functions. */
export function cutText(text: string): [header: string, ...functions: string[]] {
  const [header = "", ...functions] = text
    .slice(0, text.lastIndexOf("\n )\n") + 3)
    .split(/(?=\n \(func )/);
  return [header, ...functions];
}

export async function readLinkedModule(file: string): Promise<LinkedModule> {
  const binary = await readFile(file);
  const sizes = sectionOf(binary, sectionIds.code).list((code) => code.block().length);
  const [nameSection] = WebAssembly.Module.customSections(
    new WebAssembly.Module(new Uint8Array(binary)),
    "name",
  );
  const names = new Cursor(Buffer.from(nameSection ?? new ArrayBuffer(0)))
    .section(functionNames)
    .list((entry) => (entry.number(), entry.block().toString()))
    .slice(-sizes.length)
    .map((name) =>
      name
        .replace(/\\(\w\w)/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
        .replaceAll("(anonymous namespace)::", ""),
    );

  // Without the names, the text is a fraction of the size.
  const stripped = path("build/split/stripped.wasm");
  await run("wasm-opt", [...features, "--strip-debug", file, "-o", stripped]);
  const [header, ...texts] = cutText(await run("wasm-dis", [...features, stripped]));
  const functions = texts.map((text, i): Func => {
    const [, id = "", signature = ""] = /\(func (\S+)(.*)/.exec(text) ?? [];
    const [name = "", bytes = 0] = [names[i], sizes[i]];
    return { id, name, text, signature: signature.replace(/\$\d+ /g, ""), bytes, callees: [] };
  });
  const byId = new Map(functions.map((func) => [func.id, func]));
  for (const { text, callees } of functions) {
    callees.push(...[...calledIds(text)].flatMap((id) => byId.get(id) ?? []));
  }
  const exports = new Map<string, Func>();
  for (const [, name = "", id = ""] of header.matchAll(/\(export "(\w+)" \(func (\S+)\)\)/g)) {
    const func = byId.get(id);
    if (func) exports.set(name, func);
  }
  const table = /\(elem \(i32.const 1\) (.*)\)/.exec(header)?.[1]?.split(" ") ?? [];
  return { header: header.split("\n").slice(1), functions, table, exports };
}

/** The functions that `roots` reach, but not through one that is `cut`. */
export function reach(roots: Iterable<Func>, cut: (func: Func) => boolean): Set<Func> {
  const reached = new Set(roots);
  for (const { callees } of reached) {
    for (const callee of callees) if (!cut(callee)) reached.add(callee);
  }
  return reached;
}
