// Moves the messages and shaders that the core does not use into the parts that do.

import { readFile } from "node:fs/promises";
import { encode, encodeSection, sectionIds, sectionOf, withLength } from "./binary.js";

const [i32Const, end] = [0x41, 0x0b];

interface Segment {
  readonly address: number;
  readonly bytes: Buffer;
}

function dataSegments(module: Buffer): Segment[] {
  return sectionOf(module, sectionIds.data).list((data) => {
    const [mode, opcode, address] = [data.number(), data.number(), data.number()];
    if (mode !== 0 || opcode !== i32Const || data.number() !== end)
      throw new Error("a data segment has no fixed address");
    return { address, bytes: data.block() };
  });
}

function encodeDataSection(segments: Segment[]): Buffer {
  const parts = segments.flatMap(({ address, bytes }) => [
    Buffer.from([0, i32Const, ...encode(address), end]),
    withLength(bytes),
  ]);
  return encodeSection(sectionIds.data, Buffer.from(encode(segments.length)), ...parts);
}

/** Every 32-bit number in a module's code, and so every address that it knows. */
function numbersIn(text: string): Set<number> {
  const numbers = new Set<number>();
  for (const [, value = ""] of text.matchAll(/(?:i32\.const |i64\.const |offset=)(-?\d+)/g)) {
    for (const shift of [0n, 32n]) numbers.add(Number(BigInt.asUintN(32, BigInt(value) >> shift)));
  }
  for (const [, lanes = ""] of text.matchAll(/v128\.const i32x4 ([\dxa-f ]+)/g)) {
    for (const lane of lanes.trim().split(" ")) numbers.add(Number(lane));
  }
  return numbers;
}

/** For each value of a word in the data, the addresses of the words that have it. */
function wordsIn(data: readonly Segment[]): Map<number, number[]> {
  const words = new Map<number, number[]>();
  for (const { address, bytes } of data) {
    const padded = Buffer.concat([Buffer.alloc(address % 4), bytes, Buffer.alloc(3)]);
    for (let at = 0; at + 4 <= padded.length; at += 4) {
      const value = padded.readUInt32LE(at);
      if (value > 0) words.set(value, [...(words.get(value) ?? []), address - (address % 4) + at]);
    }
  }
  return words;
}

/** A longer string is a shader. Those are pointed at by lists that have up to this many bytes. */
const [maxMessageBytes, shaderListBytes] = [150, 16];

/**
 * Zeroes the C strings of the core up to where the core points into them: the linker stores a
 * string as the end of a longer one. What is zeroed becomes data segments of the parts that point
 * at it, which write it to the same addresses. Returns the modules, the core first.
 */
export async function moveStrings(modules: readonly { file: string; text: string }[]) {
  const [core, ...parts] = await Promise.all(
    modules.map(async ({ file, text }) => {
      const [bytes, moved] = [await readFile(file), [] as Segment[]];
      return { bytes, moved, known: numbersIn(text) };
    }),
  );
  if (!core) return [];
  const data = dataSegments(core.bytes);
  const words = wordsIn(data);
  const range = (from: number, length: number) => Array.from({ length }, (_, i) => from + i);
  for (const segment of data) {
    const strings = segment.bytes.toString("latin1").matchAll(/(?<=^|\0)[ -~\n]{8,}(?=\0|$)/g);
    for (const { 0: text, index } of strings) {
      const start = segment.address + index;
      const isShader = text.length > maxMessageBytes && text.includes("\n");
      /** Where a module first points into it, or its length. Other tables count as the core's. */
      const firstUse = (module: typeof core) => {
        const isInTable = (word: number) =>
          isShader
            ? range(word - shaderListBytes + 4, shaderListBytes).some((at) => module.known.has(at))
            : module === core;
        const isUsed = (at: number) => module.known.has(at) || words.get(at)?.some(isInTable);
        const first = range(start, text.length).findIndex(isUsed);
        return first < 0 ? text.length : first;
      };
      const kept = firstUse(core);
      if (kept === 0 || !parts.some((part) => firstUse(part) === 0)) continue;
      segment.bytes.fill(0, index, index + kept);
      for (const part of parts) {
        const first = firstUse(part);
        const bytes = Buffer.from(text.slice(first, kept));
        if (first < kept) part.moved.push({ address: start + first, bytes });
      }
    }
  }
  const withData = parts.map(({ bytes, moved }) =>
    Buffer.concat([bytes, encodeDataSection(moved)]),
  );
  return [core.bytes, ...withData];
}
