// Moves the messages and shaders that only mote-extras.wasm uses out of mote.wasm. wasm-split moves
// only functions.

import { readFile, writeFile } from "node:fs/promises";
import { run } from "./paths.js";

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

/** Every 32-bit number in a module's code and data, and so every address that it knows. */
async function numbersIn(file: string): Promise<Set<number>> {
  const text = await run("wasm-dis", ["--all-features", file]);
  const numbers = new Set<number>();
  for (const [, value = ""] of text.matchAll(/(?:i32\.const |i64\.const |offset=)(-?\d+)/g)) {
    for (const shift of [0n, 32n]) numbers.add(Number(BigInt.asUintN(32, BigInt(value) >> shift)));
  }
  for (const [, lanes = ""] of text.matchAll(/v128\.const i32x4 ([\dxa-f ]+)/g)) {
    for (const lane of lanes.trim().split(" ")) numbers.add(Number(lane));
  }
  for (const { address, bytes } of dataSegments(await readFile(file))) {
    const padded = Buffer.concat([Buffer.alloc(address % 4), bytes, Buffer.alloc(3)]);
    for (let at = 0; at + 4 <= padded.length; at += 4) numbers.add(padded.readUInt32LE(at));
  }
  return numbers;
}

/**
 * Zeroes each C string of `primary` that `secondary` points at, and that `primary` does not point
 * into. They become data segments of `secondary`, which writes them to the same addresses when it is
 * instantiated.
 */
export async function moveStrings(primary: string, secondary: string): Promise<void> {
  const [inPrimary, inSecondary] = [await numbersIn(primary), await numbersIn(secondary)];
  const module = await readFile(primary);
  const moved: Segment[] = [];
  for (const segment of dataSegments(module)) {
    const strings = segment.bytes.toString("latin1").matchAll(/(?<=^|\0)[ -~\n]{8,}(?=\0|$)/g);
    for (const { 0: text, index = 0 } of strings) {
      const address = segment.address + index;
      const addresses = Array.from({ length: text.length }, (_, offset) => address + offset);
      if (!inSecondary.has(address) || addresses.some((each) => inPrimary.has(each))) continue;
      segment.bytes.fill(0, index, index + text.length);
      moved.push({ address, bytes: Buffer.from(text) });
    }
  }
  await writeFile(primary, module);
  await writeFile(secondary, Buffer.concat([await readFile(secondary), encodeDataSection(moved)]));
}
