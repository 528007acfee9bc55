// An instance of the WebAssembly module. glue/host.hpp is the other side of its imports.

import type { Exports } from "./exports.js";
import { Heap } from "./heap.js";
import { formatNumber, leadingNumber } from "./numbers.js";

export type Imports = Record<string, (...numbers: number[]) => unknown>;

/** A call went to a function whose part has not been loaded. */
export class MissingPart extends Error {
  constructor(readonly part: number) {
    super(`mote: part ${part} of the engine is not loaded`);
  }
}

export class OutOfMemory extends Error {
  constructor() {
    super("mote: there is not enough memory for this scene");
  }
}

/** sizeof(mote_error), and the codes of mote_result that mean a wrong argument or limit. */
const errorSize = 512;
const rangeCodes = [1, 3];

/** With more memory than this, an engine leaves new worlds to another. It may grow to 2 GiB. */
const roomySize = 256 << 20;

export class Engine {
  readonly wasm: Exports;
  readonly heap: Heap;
  /** The GL of the renderer that the next call is for. */
  gl: Imports | undefined;
  /** The files of the scene that is being read. */
  reader: Imports | undefined;
  readonly #modules: readonly WebAssembly.Module[];
  readonly #error: number;
  readonly #stackTop: number;
  #linked = 1;
  #retired = false;

  /** `modules` has the parts that have been loaded so far, at their numbers. */
  constructor(modules: readonly WebAssembly.Module[]) {
    if (!modules[0]) throw new Error("mote: await loadEffect() first, which loads the engine");
    this.#modules = modules;
    const forward = (group: "gl" | "reader") =>
      new Proxy(
        {},
        {
          get:
            (_, name: string) =>
            (...numbers: number[]) =>
              this[group]?.[name]?.(...numbers),
        },
      );
    const crash = () => this.#fail(new Error("mote: the engine has crashed"));
    this.wasm = new WebAssembly.Instance(modules[0], {
      host: this.#hostImports(),
      gl: forward("gl"),
      reader: forward("reader"),
      env: { emscripten_notify_memory_growth: () => 0 },
      wasi_snapshot_preview1: new Proxy({}, { get: () => crash }), // the C library's last words
    }).exports as unknown as Exports;
    this.heap = new Heap(this.wasm);
    this.link();
    this.wasm._initialize();
    this.#stackTop = this.wasm.stackSave();
    this.#error = this.wasm.malloc(errorSize);
  }

  get takesMore(): boolean {
    return !this.#retired && this.heap.buffer.byteLength < roomySize;
  }

  /** Leaves new work to another engine. */
  retire(): void {
    this.#retired = true;
  }

  /** Instantiates the new parts, each of which puts its functions in the table. */
  link(): void {
    const table = this.wasm.__indirect_function_table;
    this.#modules.forEach((module, i) => {
      if (this.#linked & (1 << i)) return;
      const slots = new Proxy({}, { get: (_, slot: string): unknown => table.get(Number(slot)) });
      new WebAssembly.Instance(module, { core: this.wasm as never, slot: slots });
      this.#linked |= 1 << i;
    });
  }

  /**
   * Runs `work` with the address of a mote_error, and throws what that holds afterwards. It frees
   * the heap's temporaries, so it must not be nested.
   */
  call<T>(work: (error: number) => T): T {
    const { heap } = this;
    heap.view.setInt32(this.#error, 0);
    try {
      const result = work(this.#error);
      const code = heap.view.getInt32(this.#error, true);
      if (code === 0) return result;
      const message = `mote: ${heap.cString(this.#error + 4)}`;
      throw rangeCodes.includes(code) ? new RangeError(message) : new Error(message);
    } finally {
      this.gl = this.reader = undefined;
      heap.freeTemporaries();
    }
  }

  /** The error unwinds the module's stack without its destructors, so some memory leaks. */
  #fail(error: Error): never {
    this.retire();
    this.wasm.stackRestore(this.#stackTop);
    throw error;
  }

  #hostImports(): Imports {
    return {
      fail: (cause) => {
        const text = this.heap.text(cause);
        if (/memory|bad_alloc/.test(text)) this.#fail(new OutOfMemory());
        if (this.gl) this.#fail(new Error(`mote: ${text}`));
        // The rest are wrong arguments, which are refused before anything changes.
        this.wasm.stackRestore(this.#stackTop);
        throw new RangeError(`mote: ${text}`);
      },
      missing: (part) => this.#fail(new MissingPart(part)),
      parseNumber: (text, number) => {
        const digits = leadingNumber(this.heap.text(text));
        this.heap.view.setFloat64(number, Number(digits), true);
        return digits.length;
      },
      formatNumber: (format, number, to, capacity) => {
        const text = formatNumber(this.heap.text(format), number);
        this.heap.setCString(to, capacity, text);
        return text.length;
      },
    };
  }
}
