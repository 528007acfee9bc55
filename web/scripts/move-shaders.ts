// Moves the text of shaders from mote.wasm to mote-extras.wasm. wasm-split moves only functions.

import { readFile, writeFile } from "node:fs/promises";
import { path } from "./paths.js";

const headerBytes = 8;
const dataSection = 11;
const [i32Const, end] = [0x41, 0x0b];

/** Reads a module's bytes in order. */
class Cursor {
  constructor(
    private readonly bytes: Buffer,
    public at = 0,
  ) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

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
}

/** In LEB128, which is the same whether it is read as signed or unsigned. */
const encode = (n: number): number[] => (n < 0x40 ? [n] : [(n & 0x7f) | 0x80, ...encode(n >> 7)]);

const withLength = (bytes: Buffer) => Buffer.concat([Buffer.from(encode(bytes.length)), bytes]);

interface Segment {
  readonly address: number;
  readonly bytes: Buffer;
}

function dataSegments(module: Buffer): Segment[] {
  for (const sections = new Cursor(module, headerBytes); !sections.done; ) {
    const [id, data] = [sections.number(), new Cursor(sections.block())];
    if (id !== dataSection) continue;
    return Array.from({ length: data.number() }, () => {
      const [mode, opcode, address] = [data.number(), data.number(), data.number()];
      if (mode !== 0 || opcode !== i32Const || data.number() !== end)
        throw new Error("a data segment has no fixed address");
      return { address, bytes: data.block() };
    });
  }
  return [];
}

function encodeDataSection(segments: Segment[]): Buffer {
  const parts = segments.flatMap(({ address, bytes }) => [
    Buffer.from([0, i32Const, ...encode(address), end]),
    withLength(bytes),
  ]);
  const body = Buffer.concat([Buffer.from(encode(segments.length)), ...parts]);
  return Buffer.concat([Buffer.from([dataSection]), withLength(body)]);
}

/**
 * Zeroes the shaders whose C++ names match in `primary`. They become data segments of `secondary`,
 * which writes them to the same addresses when it is instantiated.
 */
export async function moveShaders(names: RegExp, primary: string, secondary: string) {
  const generated = "../build-wasm/src/render/gl/generated/render/gl/shader_sources.hpp";
  const header = await readFile(path(generated), "utf8");
  const module = await readFile(primary);
  const segments = dataSegments(module);
  const moved: Segment[] = [];
  for (const [, name = "", text = ""] of header.matchAll(/(\w+) = R"glsl\((.*?)\)glsl"/gs)) {
    if (!names.test(name)) continue;
    const segment = segments.find(({ bytes }) => bytes.includes(text));
    if (!segment) throw new Error(`${primary} does not hold ${name}`);
    const [bytes, offset] = [Buffer.from(text), segment.bytes.indexOf(text)];
    segment.bytes.fill(0, offset, offset + bytes.length);
    moved.push({ address: segment.address + offset, bytes });
  }
  await writeFile(primary, module);
  await writeFile(secondary, Buffer.concat([await readFile(secondary), encodeDataSection(moved)]));
}
