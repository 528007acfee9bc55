// A part is stored with each kind of operand in a stream of its own, which makes its code an eighth
// smaller under gzip. scripts/split/to-streams.ts is the other direction.

import type { Bytes } from "../bytes.js";

/** The first stream has all that is not a function. */
const [other, opcodes, locals, callees, offsets, integers, longs, floats, vectors] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];

export const streamCount = 9;

/** A file is a module with one custom section of this name. */
export const sectionName = "streams";

/** In LEB128, padded so that its place can be reserved. It must be below 2 MiB. */
export const paddedSize = (n: number) => [(n & 0x7f) | 0x80, ((n >> 7) & 0x7f) | 0x80, n >> 14];

/** br, br_if, global.get, global.set, memory.size and memory.grow. */
const withOneIndex = [0x0c, 0x0d, 0x23, 0x24, 0x3f, 0x40];

/** Its result walks through one function. `copy` passes on the next byte, and returns that. */
export function functionCopier(copy: (stream: number) => number): () => void {
  const number = (stream: number): number => {
    const byte = copy(stream);
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * number(stream);
  };
  const numbers = (stream: number, count: number) => {
    while (count-- > 0) number(stream);
  };
  const bytes = (stream: number, count: number) => {
    while (count-- > 0) copy(stream);
  };
  const memoryOperand = () => {
    number(opcodes);
    number(offsets);
  };
  const simdOperands = (op: number) => {
    if (op <= 0x0b || (op >= 0x54 && op <= 0x5d)) memoryOperand();
    if (op === 0x0c || op === 0x0d) bytes(vectors, 16); // v128.const, shuffle
    if ((op >= 0x15 && op <= 0x22) || (op >= 0x54 && op <= 0x5b)) copy(opcodes); // a lane
  };
  /** How many numbers follow any other instruction. */
  const otherOperands = (op: number) => {
    if (op === 0x0e) return number(opcodes) + 1; // br_table
    if (op === 0xfc) return [2, 1][number(opcodes) - 0x0a] ?? 0; // memory.copy, memory.fill
    if (op === 0x11) return 2; // call_indirect
    return Number(withOneIndex.includes(op));
  };

  return () => {
    numbers(opcodes, 2 * number(opcodes)); // the counts and types of its locals
    for (let depth = 1; depth > 0;) {
      const op = copy(opcodes);
      if (op >= 0x20 && op <= 0x22) number(locals);
      else if (op >= 0x28 && op <= 0x3e) memoryOperand();
      else if (op === 0x41) number(integers);
      else if (op === 0x42) number(longs);
      else if (op === 0x43 || op === 0x44) bytes(floats, op === 0x43 ? 4 : 8);
      else if (op === 0x10) number(callees);
      else if (op === 0x0b) depth--;
      else if (op >= 0x02 && op <= 0x04) {
        number(opcodes); // the type of a block, loop or if
        depth++;
      } else if (op === 0xfd) simdOperands(number(opcodes));
      else numbers(opcodes, otherOperands(op));
    }
  };
}

/** Returns the module that a file holds. Throws if it is another kind of file. */
export function fromStreams(file: WebAssembly.Module): Bytes {
  const [section = new ArrayBuffer(0)] = WebAssembly.Module.customSections(file, sectionName);
  const [size = 0, codeStart = 0, codeEnd = 0] = new Uint32Array(section, 0, 3);
  const next = new Int32Array(section, 12, streamCount);
  const [streams, module] = [new Uint8Array(section), new Uint8Array(size)];
  const others = streams.subarray(next[other], next[opcodes]);
  module.set(others.subarray(0, codeStart));
  module.set(others.subarray(codeStart), codeEnd);
  let at = codeStart;
  const copyFunction = functionCopier((stream) => {
    const from = next[stream] ?? 0;
    if (at >= codeEnd) throw new Error("mote: a file of the engine is damaged");
    next[stream] = from + 1;
    return (module[at++] = streams[from] ?? 0);
  });
  while (at < codeEnd) {
    const start = (at += 3);
    copyFunction();
    module.set(paddedSize(at - start), start - 3);
  }
  return module;
}
