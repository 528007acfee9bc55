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

interface Member {
  readonly name: string;
  readonly offset: number;
  readonly get: (this: DataView, at: number, littleEndian: boolean) => unknown;
  readonly set: (this: DataView, at: number, value: unknown, littleEndian: boolean) => void;
}

export class Struct<const M extends Members> {
  readonly size: number;
  readonly #members: Member[];

  constructor(members: M) {
    let [end, alignment] = [0, 1];
    const align = (to: number) => (end = Math.ceil(end / to) * to);
    this.#members = Object.entries(members).map(([name, kind]) => {
      const size = Number(/\d+/.exec(kind)) / 8;
      const offset = align(size);
      end += size;
      alignment = Math.max(alignment, size);
      const method = (verb: string) => Reflect.get(DataView.prototype, verb + kind) as never;
      return { name, offset, get: method("get"), set: method("set") };
    });
    this.size = align(alignment);
  }

  read(heap: Heap, at: number): Values<M> {
    const { view } = heap;
    const values: Record<string, unknown> = {};
    for (const { name, offset, get } of this.#members) {
      values[name] = get.call(view, at + offset, true);
    }
    return values as Values<M>;
  }

  write(heap: Heap, at: number, changes: Changes<M>): number {
    const { view } = heap;
    for (const { name, offset, set } of this.#members) {
      const value = changes[name];
      if (value !== undefined) set.call(view, at + offset, value, true);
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
