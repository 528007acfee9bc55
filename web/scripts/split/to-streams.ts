// Stores a module as src/engine/streams.ts reads it.

import {
  fromStreams,
  functionCopier,
  paddedSize,
  sectionName,
  streamCount,
} from "../../src/engine/streams.js";
import { Cursor, encode, encodeSection, headerBytes, sectionIds, withLength } from "./binary.js";

/** The module in three pieces, with room for the size of each function. */
function cutAtFunctions(module: Buffer) {
  const cursor = new Cursor(module, headerBytes).seek(sectionIds.code);
  const before = module.subarray(0, cursor.at);
  const functions = new Cursor(cursor.block()).list((code) => code.block());
  const code = Buffer.concat(functions.flatMap((f) => [Buffer.from(paddedSize(f.length)), f]));
  const count = encode(functions.length);
  const head = Buffer.from([...before, ...encode(count.length + code.length), ...count]);
  return { head, functions, code, tail: module.subarray(cursor.at) };
}

/**
 * The section starts with the module's size, the bounds of its functions, and where each stream
 * starts. Throws unless the module can be restored.
 */
export function toStreams(module: Buffer): Buffer {
  const { head, functions, code, tail } = cutAtFunctions(module);
  const streams = Array.from({ length: streamCount }, (_, i) => (i ? [] : [...head, ...tail]));
  for (const body of functions) {
    let at = 0;
    functionCopier((stream) => {
      const byte = body.readUInt8(at++);
      streams[stream]?.push(byte);
      return byte;
    })();
  }
  const padded = Buffer.concat([head, code, tail]);
  const words = [padded.length, head.length, head.length + code.length];
  let end = 4 * (words.length + streamCount);
  for (const { length } of streams) words.push((end += length) - length);
  const section = encodeSection(
    sectionIds.custom,
    withLength(Buffer.from(sectionName)),
    new Uint8Array(Uint32Array.from(words).buffer),
    ...streams.map((stream) => Buffer.from(stream)),
  );
  const file = Buffer.concat([module.subarray(0, headerBytes), section]);
  if (padded.equals(fromStreams(new WebAssembly.Module(new Uint8Array(file))))) return file;
  throw new Error("the module has an instruction that streams.ts does not know");
}
