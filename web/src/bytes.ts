export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** Undefined if the bytes are not in this encoding. A byte order mark is kept. */
export function decode(bytes: Bytes, encoding: string): string | undefined {
  try {
    if (!encoding.startsWith("UTF-32")) {
      return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let text = "";
    for (let at = 0; at < bytes.length; at += 4) {
      text += String.fromCodePoint(view.getUint32(at, encoding.endsWith("LE")));
    }
    return text;
  } catch {
    return undefined;
  }
}
