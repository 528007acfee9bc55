// Converts CSV and atlas files to text. It is loaded only for a scene that names one.

import { analyse } from "chardet";
import type { Bytes } from "../bytes.js";

export interface DecodedText {
  readonly encoding: string;
  readonly text: string;
}

/** chardet is a port of ICU's detector. The rule for its matches is in src/text/encoding.cpp. */
export function decodeText(bytes: Bytes): DecodedText {
  const isUnicode = (name: string, confidence: number) =>
    name.startsWith("UTF") && confidence >= 30;
  const encoding =
    analyse(bytes).find((m) => isUnicode(m.name, m.confidence))?.name ?? "windows-1252";
  try {
    return { encoding, text: convert(bytes, encoding) };
  } catch {
    throw new Error(`is cut off or damaged: it is not valid ${encoding}`);
  }
}

/** Browsers have no decoder for UTF-32. */
function convert(bytes: Bytes, encoding: string): string {
  if (!encoding.startsWith("UTF-32"))
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    text += String.fromCodePoint(view.getUint32(at, encoding.endsWith("LE")));
  }
  return text;
}
