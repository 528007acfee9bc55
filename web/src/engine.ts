// An instance of the WebAssembly module. glue/exports.cpp and glue/host.hpp are the other side.

import type { Bytes } from "./bytes.js";
import { glImports, type GlTarget } from "./gl-imports.js";
import { Heap } from "./heap.js";
import { formatNumber, leadingNumber } from "./numbers.js";
import { messageOf } from "./scene-error.js";
import type { Diagnostic, ParamValue } from "./types.js";

export interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  read(): number;
  needsExtras(): number;
  /** One of the functions that the second module imports, by its place among them. */
  sharedFunction(index: number): unknown;
  storeCString(): number;
  width(): number;
  height(): number;
  centerX(): number;
  centerY(): number;
  scale(): number;
  duration(): number;
  findField(): number;
  /** `type` is 0 for a number, 1 for a colour and 2 for a pair. */
  setParam(type: number, x: number, y: number): void;
  setVariant(): number;
  start(seed: number, loop: boolean, idle: boolean): void;
  advance(time: number): void;
  keepGoing(time: number): number;
  particles(): number;
  hash(): bigint;
  collect(): number;
  burst(x: number, y: number, count: number): number;
  moveTo(present: boolean, x: number, y: number, teleport: boolean): void;
  /** `kind` is 0 for none, then attract, repel and swirl. */
  setPointerForce(kind: number, x: number, y: number): void;
  pinField(field: number, present: boolean, x: number, y: number): void;
  attach(): void;
  detach(): void;
  shoot(time: number, halfWidth: number, halfHeight: number, opaque: boolean): void;
}

/** The left, top, width and height, in whole pixels. */
export type Box = readonly [number, number, number, number];

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly rgba: Bytes;
}

export interface DecodedText {
  readonly encoding: string;
  readonly text: string;
}

/** What the reader needs of its surroundings. What a method throws becomes a diagnostic. */
export interface Sources {
  readFile(name: string): Bytes | undefined;
  /** Of the file that was read last. */
  decodeImage(): Pixels;
  decodeText(bytes: Bytes): DecodedText;
  readXml(text: string, root: string, row: string): Record<string, string>[];
  /** The file that was read last, or else the default. */
  openFont(fromFile: boolean): void;
  measureText(line: string, size: number): Box;
  drawText(line: string, size: number): Bytes;
}

export interface Reading {
  readonly name: string;
  readonly bytes: Bytes | string;
}

export class Engine {
  #wasm!: Exports;
  readonly #heap = new Heap(() => this.#wasm);
  #sources: Sources | undefined;
  #diagnostics: Diagnostic[] = [];

  /** With no target, it can do all but attach and shoot. */
  static async create(module: WebAssembly.Module, target?: GlTarget): Promise<Engine> {
    const engine = new Engine();
    const ignore = () => 0;
    const { exports } = await WebAssembly.instantiate(module, {
      host: engine.#hostImports(),
      gl: target ? glImports(target, engine.#heap) : new Proxy({}, { get: () => ignore }),
      env: { emscripten_notify_memory_growth: ignore },
      // The C library's last words. A trap follows them.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => fail("the engine has crashed") }),
    });
    engine.#wasm = exports as unknown as Exports;
    engine.#wasm._initialize();
    return engine;
  }

  /** Until this has put the second module's functions in the table, a call to one of them traps. */
  async addExtras(extras: WebAssembly.Module): Promise<void> {
    const primary: Record<string, unknown> = { ...this.#wasm };
    WebAssembly.Module.imports(extras)
      .filter(({ kind }) => kind === "function")
      .forEach(({ name }, index) => (primary[name] = this.#wasm.sharedFunction(index)));
    await WebAssembly.instantiate(extras, { primary } as WebAssembly.Imports);
  }

  get wasm(): Exports {
    return this.#wasm;
  }

  /** The scene is fit to start unless there is an error among the diagnostics. */
  read({ name, bytes }: Reading, sources?: Sources): Diagnostic[] {
    this.#diagnostics = [];
    this.#sources = sources;
    this.#heap.setQueue(name, bytes);
    this.#wasm.read();
    this.#sources = undefined;
    this.#heap.setQueue();
    return this.#diagnostics;
  }

  /** -1 if there is none of this name. */
  findField(name: string): number {
    this.#heap.setQueue(name);
    return this.#wasm.findField();
  }

  setParam(name: string, value: ParamValue): void {
    const isColor = typeof value === "string";
    const { x, y } = typeof value === "object" ? value : { x: isColor ? 0 : value, y: 0 };
    if (![x, y].every((number) => Number.isFinite(number) && Math.abs(number) <= 1e9)) {
      throw new RangeError(`mote: the numbers of ${name} must be from -1e9 to 1e9`);
    }
    this.#diagnostics = [];
    this.#heap.setQueue(name, isColor ? value : "");
    this.#wasm.setParam(isColor ? 1 : typeof value === "number" ? 0 : 2, x, y);
    const [mistake] = this.#diagnostics;
    if (mistake) throw new RangeError(`mote: ${mistake.message}`);
  }

  setVariant(name: string): void {
    this.#heap.setQueue(name);
    if (this.#wasm.setVariant()) return;
    throw new RangeError(`mote: the scene has no variant named "${name}"`);
  }

  /** False if there is no such emitter. */
  burst(x: number, y: number, emitter: string, count: number): boolean {
    this.#heap.setQueue(emitter);
    return this.#wasm.burst(x, y, count) !== 0;
  }

  hash(): string {
    return BigInt.asUintN(64, this.#wasm.hash()).toString(16).padStart(16, "0");
  }

  #hostImports(): WebAssembly.ModuleImports {
    const heap = this.#heap;
    const sources = () => this.#sources ?? fail("there are no files here");
    /** Gives a host::Answer, and queues what goes with it. */
    const answer = (find: () => Bytes | string | undefined) => {
      try {
        const found = find();
        if (found === undefined) return 0;
        heap.setQueue(found);
        return 1;
      } catch (error) {
        heap.setQueue(messageOf(error));
        return 2;
      }
    };
    return {
      nextSize: () => heap.nextSize(),
      takeNext: (to: number) => {
        heap.takeNext(to);
      },
      fail: (cause: number) => fail(heap.text(cause)),
      report: (warning: number, line: number, column: number, ...texts: number[]) => {
        const [key = "", cause = "", message = ""] = texts.map((text) => heap.text(text));
        const severity = warning ? "warning" : "error";
        this.#diagnostics.push({ severity, line, column, key, cause, message });
      },
      readFile: (name: number) => answer(() => sources().readFile(heap.text(name))),
      decodeImage: (box: number) =>
        answer(() => {
          const { width, height, rgba } = sources().decodeImage();
          heap.setInts(box, [0, 0, width, height]);
          return rgba;
        }),
      decodeText: (bytes: number, isWindows1252: number) =>
        answer(() => {
          const { encoding, text } = sources().decodeText(heap.bytes(bytes));
          heap.setInts(isWindows1252, [Number(encoding === "windows-1252")]);
          return text;
        }),
      readXml: (text: number, root: number, row: number) =>
        answer(() =>
          JSON.stringify(sources().readXml(heap.text(text), heap.text(root), heap.text(row))),
        ),
      openFont: (fromFile: number) =>
        answer(() => {
          sources().openFont(fromFile !== 0);
          return "";
        }),
      measureText: (line: number, size: number, box: number) => {
        heap.setInts(box, sources().measureText(heap.text(line), size));
      },
      drawText: (line: number, size: number) => {
        heap.setQueue(sources().drawText(heap.text(line), size));
      },
      parseNumber: (text: number, number: number) => {
        const digits = leadingNumber(heap.text(text));
        new DataView(heap.buffer).setFloat64(number, Number(digits), true);
        return digits.length;
      },
      formatNumber: (format: number, number: number, to: number, capacity: number) => {
        const text = formatNumber(heap.text(format), number);
        heap.setCString(to, capacity, text);
        return text.length;
      },
    };
  }
}

function fail(cause: string): never {
  throw new Error(`mote: ${cause}`);
}
