import type { Bytes } from "./bytes.js";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Access to a module's memory, and a queue of byte strings that the module copies in. A view of the
 * memory is valid until it grows.
 */
export class Heap {
  readonly #exports: () => { readonly memory: WebAssembly.Memory; storeCString(): number };
  #queue: Bytes[] = [];

  constructor(exports: () => { readonly memory: WebAssembly.Memory; storeCString(): number }) {
    this.#exports = exports;
  }

  get buffer(): ArrayBuffer {
    return this.#exports().memory.buffer;
  }

  /** Replaces the queue. */
  setQueue(...items: (Bytes | string)[]): void {
    this.#queue = items.map((item) => (typeof item === "string" ? encoder.encode(item) : item));
  }

  nextSize(): number {
    return this.#queue[0]?.length ?? 0;
  }

  takeNext(to: number): void {
    new Uint8Array(this.buffer).set(this.#queue.shift() ?? [], to);
  }

  /** Copies text into the module as a C string. The address is valid until the next call. */
  storeCString(text: string): number {
    this.setQueue(text);
    return this.#exports().storeCString();
  }

  ints(at: number, count: number): Int32Array {
    return new Int32Array(this.buffer, at, count);
  }

  setInts(at: number, values: readonly number[]): void {
    this.ints(at, values.length).set(values);
  }

  /** The bytes of the host::Text at this address. */
  bytes(text: number): Bytes {
    const [data, size] = this.ints(text, 2);
    return new Uint8Array(this.buffer, data, size);
  }

  text(text: number): string {
    return decoder.decode(this.bytes(text));
  }

  cString(at: number): string {
    const rest = new Uint8Array(this.buffer, at);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Truncates the text to fit `capacity` bytes, including its terminating zero. */
  setCString(at: number, capacity: number, text: string): void {
    const bytes = new Uint8Array(this.buffer, at, capacity).fill(0);
    encoder.encodeInto(text, bytes.subarray(0, -1));
  }
}
