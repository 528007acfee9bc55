// Reads and writes C structs, with the layout that they have in WebAssembly.

import type { Heap } from "./heap.js";

/** Each is named as in DataView's methods. */
export const bool = "Uint8";
export const int = "Int32";
/** Also size_t, pointers and mote_color. */
export const uint = "Uint32";
export const float = "Float32";
export const double = "Float64";
export const handle = "BigUint64";

type Kind = typeof bool | typeof int | typeof uint | typeof float | typeof double | typeof handle;
type Members = Record<string, Kind>;

export type Values<M extends Members> = {
  -readonly [Name in keyof M]: M[Name] extends typeof handle ? bigint : number;
};

/** A member that is undefined keeps its value. */
export type Changes<M extends Members> = {
  readonly [Name in keyof M]?: Values<M>[Name] | boolean | undefined;
};

export class Struct<const M extends Members> {
  readonly size: number;
  readonly #members: (readonly [name: string, kind: Kind, offset: number])[];

  constructor(members: M) {
    let [end, alignment] = [0, 1];
    const align = (to: number) => (end = Math.ceil(end / to) * to);
    this.#members = Object.entries(members).map(([name, kind]) => {
      const size = Number(/\d+/.exec(kind)) / 8;
      const offset = align(size);
      end += size;
      alignment = Math.max(alignment, size);
      return [name, kind, offset];
    });
    this.size = align(alignment);
  }

  read(heap: Heap, at: number): Values<M> {
    const view = new DataView(heap.buffer, at);
    const values: Record<string, unknown> = {};
    for (const [name, kind, offset] of this.#members) {
      values[name] = view[`get${kind}`](offset, true);
    }
    return values as Values<M>;
  }

  write(heap: Heap, at: number, changes: Changes<M>): number {
    const view = new DataView(heap.buffer, at);
    for (const [name, kind, offset] of this.#members) {
      if (changes[name] !== undefined) view[`set${kind}`](offset, changes[name] as never, true);
    }
    return at;
  }

  /** A temporary one, which `defaults` sets up first. */
  make(heap: Heap, changes: Changes<M>, defaults?: (at: number, size: number) => void): number {
    const at = heap.temporary(this.size);
    defaults?.(at, this.size);
    return this.write(heap, at, changes);
  }

  /** Reads the temporary one that `fill` writes. */
  from(heap: Heap, fill: (at: number, size: number) => unknown): Values<M> {
    const at = heap.temporary(this.size);
    fill(at, this.size);
    return this.read(heap, at);
  }
}
