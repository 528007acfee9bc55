import type { Bytes } from "../bytes.js";
import type { Exports } from "./exports.js";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

const scratchSize = 1024;

/** Access to a module's memory. A view of it is valid until it grows. */
export class Heap {
  readonly #wasm: Exports;
  readonly #temporaries: number[] = [];
  #scratch = 0;
  #scratchUsed = 0;
  #all = new Uint8Array();
  #view = new DataView(this.#all.buffer);

  constructor(wasm: Exports) {
    this.#wasm = wasm;
  }

  get buffer(): ArrayBuffer {
    return this.view.buffer;
  }

  /** Asking the memory for its buffer is slow. Growing empties the old one. */
  get view(): DataView<ArrayBuffer> {
    if (this.#all.length === 0) {
      this.#all = new Uint8Array(this.#wasm.memory.buffer);
      this.#view = new DataView(this.#all.buffer);
    }
    return this.#view;
  }

  /**
   * Memory that lasts until freeTemporaries(). Small ones take turns in one block, which is quick,
   * and cannot grow the memory under a view.
   */
  temporary(size: number): number {
    const room = 8 * Math.floor(size / 8 + 1);
    if (this.#scratchUsed + room <= scratchSize) {
      this.#scratch ||= this.#allocate(scratchSize);
      return this.#scratch + (this.#scratchUsed += room) - room;
    }
    const at = this.#allocate(room);
    this.#temporaries.push(at);
    return at;
  }

  /** A temporary copy, with a zero byte after it. */
  copy(data: Uint8Array | string): number {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const at = this.temporary(bytes.length);
    const room = this.bytes(at, bytes.length + 1);
    room.set(bytes);
    room[bytes.length] = 0;
    return at;
  }

  freeTemporaries(): void {
    this.#scratchUsed = 0;
    for (let at; (at = this.#temporaries.pop());) this.#wasm.free(at);
  }

  bytes(at: number, count?: number): Bytes {
    return new Uint8Array(this.buffer, at, count);
  }

  ints(at: number, count: number): Int32Array {
    return new Int32Array(this.buffer, at, count);
  }

  setInts(at: number, values: readonly number[]): void {
    this.ints(at, values.length).set(values);
  }

  /** The bytes of the host::Text at this address. */
  span(text: number): Bytes {
    const [data = 0, size] = this.ints(text, 2);
    return this.bytes(data, size);
  }

  text(text: number): string {
    return decoder.decode(this.span(text));
  }

  cString(at: number): string {
    const rest = this.bytes(at);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Truncates the text to fit `capacity` bytes, including its terminating zero. */
  setCString(at: number, capacity: number, text: string): void {
    encoder.encodeInto(text, this.bytes(at, capacity).fill(0).subarray(0, -1));
  }

  #allocate(size: number): number {
    const at = this.#wasm.malloc(size);
    if (!at) throw new Error("mote: there is not enough memory");
    return at;
  }
}
