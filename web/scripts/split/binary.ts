// The little of WebAssembly's binary format that Binaryen's tools do not give.

export const headerBytes = 8;

export const sectionIds = { custom: 0, code: 10, data: 11 };

/** Reads a module's bytes in order. */
export class Cursor {
  constructor(
    private readonly bytes: Buffer,
    public at = 0,
  ) {}

  /** In LEB128. Opcodes below 0x80, and addresses, read as themselves too. */
  number(): number {
    const byte = this.bytes.readUInt8(this.at++);
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.number();
  }

  /** A view of the bytes that follow their length. */
  block(): Buffer {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** The items that follow their count. */
  list<T>(read: (cursor: Cursor) => T): T[] {
    return Array.from({ length: this.number() }, () => read(this));
  }

  /** Moves past the id of the next section, or subsection, that has this one. */
  seek(id: number): this {
    while (this.number() !== id) this.block();
    return this;
  }

  /** The contents of that section. */
  section(id: number): Cursor {
    return new Cursor(this.seek(id).block());
  }
}

export const sectionOf = (module: Buffer, id: number) =>
  new Cursor(module, headerBytes).section(id);

/** In LEB128, which is the same whether it is read as signed or unsigned. */
export const encode = (n: number): number[] =>
  n < 0x40 ? [n] : [(n & 0x7f) | 0x80, ...encode(n >> 7)];

export const withLength = (...pieces: Uint8Array[]) => {
  const bytes = Buffer.concat(pieces);
  return Buffer.concat([Buffer.from(encode(bytes.length)), bytes]);
};

export const encodeSection = (id: number, ...pieces: Uint8Array[]) =>
  Buffer.concat([Buffer.from([id]), withLength(...pieces)]);
