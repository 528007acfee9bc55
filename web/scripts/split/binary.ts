// The little of WebAssembly's binary format that Binaryen's tools do not give.

const headerBytes = 8;

/** Reads a module's bytes in order. */
export class Cursor {
  constructor(
    private readonly bytes: Buffer,
    private at = 0,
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

  /** The contents of the next section, or subsection, with this id. */
  section(id: number): Cursor {
    while (this.number() !== id) this.block();
    return new Cursor(this.block());
  }
}

export const sectionOf = (module: Buffer, id: number) =>
  new Cursor(module, headerBytes).section(id);
