// One attempt to compile a scene's text. glue/reader/imports.hpp is the other side of its imports.

import type { Bytes } from "../bytes.js";
import type { Engine, Imports } from "../engine/engine.js";
import { messageOf } from "../scene-error.js";
import type { Diagnostic } from "../types.js";
import type { SceneFiles } from "./scene-files.js";

export interface Source {
  /** For diagnostics. */
  readonly name: string;
  readonly text: Bytes | string;
  /** The URL that its file names are relative to. It is itself relative to the page. */
  readonly base?: string | URL;
  readonly files?: Readonly<Record<string, Uint8Array>>;
}

export interface Reading {
  /** The compiled effect, unless there is an error among the diagnostics. */
  readonly bytes: Bytes | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Stands for whatever the module throws, which stays in its memory. */
const thrown = new Error("mote: the reader failed");

const toBytes = (data: Bytes | string) =>
  typeof data === "string" ? new TextEncoder().encode(data) : data;

function readerImports(engine: Engine, files: SceneFiles, log: Diagnostic[]): Imports {
  const { wasm, heap } = engine;
  let result: Bytes = new Uint8Array();
  /** Gives a host::Answer, and keeps what goes with it. */
  const answer = (find: () => Bytes | string | undefined) => {
    try {
      const found = find();
      if (found === undefined) return 0;
      result = toBytes(found);
      return 1;
    } catch (error) {
      result = toBytes(messageOf(error));
      return 2;
    }
  };
  return {
    attempt: (call, work) => {
      const top = wasm.stackSave();
      try {
        (wasm.__indirect_function_table.get(call) as (work: number) => void)(work);
        return true;
      } catch (error) {
        if (error !== thrown) throw error;
        wasm.stackRestore(top);
        return false;
      }
    },
    unwind: () => {
      engine.retire();
      throw thrown;
    },
    resultSize: () => result.length,
    takeResult: (to) => heap.bytes(to).set(result),
    report: (warning, line, column, ...texts) => {
      const [key = "", cause = "", message = ""] = texts.map((text) => heap.text(text));
      log.push({ severity: warning ? "warning" : "error", line, column, key, cause, message });
    },
    readFile: (name) => answer(() => files.readFile(heap.text(name))),
    decodeImage: (box) =>
      answer(() => {
        const { width, height, rgba } = files.decodeImage();
        heap.setInts(box, [0, 0, width, height]);
        return rgba;
      }),
    decodeText: (bytes, isWindows1252) =>
      answer(() => {
        const { encoding, text } = files.decodeText(heap.span(bytes));
        heap.setInts(isWindows1252, [Number(encoding === "windows-1252")]);
        return text;
      }),
    readXml: (text, root, row) =>
      answer(() => JSON.stringify(files.readXml(heap.text(text), heap.text(root), heap.text(row)))),
    openFont: (fromFile) =>
      answer(() => {
        files.openFont(fromFile !== 0);
        return "";
      }),
    measureText: (line, size, box) => heap.setInts(box, files.measureText(heap.text(line), size)),
    drawText: (line, size) => (result = files.drawText(heap.text(line), size)),
  };
}

/**
 * An error may leak memory and retire the engine, so that must have no worlds. With `tooLarge`, a
 * valid scene gets an error at the key that causes most of its particles.
 */
export function read(
  engine: Engine,
  { name, text }: Source,
  files: SceneFiles,
  tooLarge = false,
): Reading {
  const { wasm, heap } = engine;
  const diagnostics: Diagnostic[] = [];
  engine.reader = readerImports(engine, files, diagnostics);
  const source = toBytes(text);
  const bytes = engine.call(() => {
    const effect = wasm.web_read(heap.copy(source), source.length, heap.copy(name), tooLarge);
    if (!effect) return undefined;
    const size = wasm.mote_save_compiled(effect, 0, 0);
    const at = heap.temporary(size);
    wasm.mote_save_compiled(effect, at, size);
    wasm.mote_effect_destroy(effect);
    return heap.bytes(at, size).slice();
  });
  return { bytes, diagnostics };
}
