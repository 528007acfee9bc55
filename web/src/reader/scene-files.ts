// The files that a scene names. The reader is synchronous, so reading a file that has not been
// fetched fails, and the scene is parsed again once it arrives.

import type { Bytes } from "../bytes.js";
import { fetchFile, pageRelative } from "../fetch-file.js";
import type { DecodedText } from "./decode-text.js";
import type { Pixels } from "./decode-image.js";
import type { Source } from "./read.js";
import type { Box, TextRasteriser } from "./text-rasteriser.js";

/**
 * Unless it is a whole URL, a name is a file's, in which `#`, `?` and `%` mean nothing. But a `?`
 * after its extension starts a query.
 */
function urlOf(name: string, base: string | URL): URL {
  if (/^(https?|data|blob):/.test(name)) return new URL(name);
  const [file = "", ...query] = name.split(/(?<=\.\w+)(?=\?)/);
  return new URL(file.replace(/[%#?:]/g, encodeURIComponent) + query.join(""), pageRelative(base));
}

let fontCount = 0;

/** What a method throws becomes a diagnostic. */
export class SceneFiles {
  readonly #source: Source;
  readonly #signal: AbortSignal | undefined;
  /** Each returns a settled result, or throws its error. */
  readonly #results = new Map<string, () => unknown>();
  readonly #pending = new Map<string, Promise<unknown>>();
  readonly #fonts: FontFace[] = [];
  #last: { name: string; bytes: Bytes } = { name: "", bytes: new Uint8Array() };
  #text: TextRasteriser | undefined;

  constructor(source: Source, signal?: AbortSignal) {
    this.#source = source;
    this.#signal = signal;
  }

  /** Waits for the pending requests. Returns false if there were none. */
  async catchUp(): Promise<boolean> {
    const pending = [...this.#pending.values()];
    await Promise.all(pending);
    this.#pending.clear();
    return pending.length > 0;
  }

  close(): void {
    for (const font of this.#fonts) document.fonts.delete(font);
  }

  readFile(name: string): Bytes | undefined {
    const { base = "", files = {} } = this.#source;
    const bytes = Object.hasOwn(files, name)
      ? new Uint8Array(files[name] ?? [])
      : this.#need(`file ${name}`, () => fetchFile(() => urlOf(name, base), this.#signal))?.bytes;
    if (bytes) this.#last = { name, bytes };
    return bytes;
  }

  /** Of the file that was read last. */
  decodeImage(): Pixels {
    const { name, bytes } = this.#last;
    return this.#need(`image ${name}`, async () =>
      (await import("./decode-image.js")).decodeImage(bytes),
    );
  }

  decodeText(bytes: Bytes): DecodedText {
    return this.#need("decoder", () => import("./decode-text.js")).decodeText(bytes);
  }

  readXml(text: string, root: string, row: string): Record<string, string>[] {
    const top = new DOMParser().parseFromString(text.trimStart(), "text/xml").documentElement;
    const error = top.ownerDocument.querySelector("parsererror");
    if (error) {
      const cause = (error.querySelector("div") ?? error).textContent;
      throw new Error(`invalid XML: ${cause.trim()}`);
    }
    if (top.tagName !== root) return [];
    return [top, ...Array.from(top.children).filter(({ tagName }) => tagName === row)].map(
      ({ attributes }) => Object.fromEntries(Array.from(attributes, (a) => [a.name, a.value])),
    );
  }

  /** The file that was read last, or else the default. */
  openFont(fromFile: boolean): void {
    const { bytes } = this.#last;
    this.#text = this.#need("font", async () => {
      const { defaultFamily, TextRasteriser } = await import("./text-rasteriser.js");
      if (!fromFile)
        return new TextRasteriser(defaultFamily, (await import("built:stencils")).default);
      const font = new FontFace(`mote-font-${++fontCount}`, bytes);
      await font.load().catch(() => {
        throw new Error("is not a whole TrueType or OpenType font");
      });
      this.#fonts.push(font);
      document.fonts.add(font);
      return new TextRasteriser(font.family, []);
    });
  }

  measureText(line: string, size: number): Box {
    return this.#text?.measure(line, size) ?? [0, 0, 0, 0];
  }

  drawText(line: string, size: number): Bytes {
    return this.#text?.draw(line, size) ?? new Uint8Array();
  }

  #need<T>(key: string, get: () => Promise<T>): T {
    const result = this.#results.get(key);
    if (result) return result() as T;
    if (!this.#pending.has(key)) {
      const settled = get().then(
        (value) => this.#results.set(key, () => value),
        (error: unknown) =>
          this.#results.set(key, () => {
            throw error;
          }),
      );
      this.#pending.set(key, settled);
    }
    throw new Error("has not been fetched yet");
  }
}
