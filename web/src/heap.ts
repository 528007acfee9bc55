import type { Bytes } from "./bytes.js";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** A module's memory, and the queue of bytes on their way into it. Views last until it grows. */
export class Heap {
  readonly #exports: () => { readonly memory: WebAssembly.Memory; lend(): number };
  #queue: Bytes[] = [];

  constructor(exports: () => { readonly memory: WebAssembly.Memory; lend(): number }) {
    this.#exports = exports;
  }

  get buffer(): ArrayBuffer {
    return this.#exports().memory.buffer;
  }

  /** Replaces the queue. */
  offer(...items: (Bytes | string)[]): void {
    this.#queue = items.map((item) => (typeof item === "string" ? encoder.encode(item) : item));
  }

  nextSize(): number {
    return this.#queue[0]?.length ?? 0;
  }

  takeNext(to: number): void {
    new Uint8Array(this.buffer).set(this.#queue.shift() ?? [], to);
  }

  /** The address of a C string, which lasts until the next call. */
  lend(text: string): number {
    this.offer(text);
    return this.#exports().lend();
  }

  ints(at: number, count: number): Int32Array {
    return new Int32Array(this.buffer, at, count);
  }

  setInts(at: number, values: readonly number[]): void {
    this.ints(at, values.length).set(values);
  }

  /** Of a host::Text. */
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

  /** Cuts the text to fit `room` bytes with its final zero. */
  setCString(at: number, room: number, text: string): void {
    const bytes = new Uint8Array(this.buffer, at, room).fill(0);
    encoder.encodeInto(text, bytes.subarray(0, -1));
  }
}
