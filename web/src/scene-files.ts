// The files that a scene names. The reader is synchronous, so reading a file that has not been
// fetched fails, and the scene is parsed again once it arrives.

import type { Bytes } from "./bytes.js";
import type { Box, DecodedText, Pixels, Sources } from "./engine.js";
import { defaultFamily, TextRasteriser } from "./text-rasteriser.js";
import { messageOf } from "./scene-error.js";

export interface Fetched {
  readonly bytes: Bytes;
  /** After any redirection. */
  readonly url: string;
}

/** Undefined if there is no such file. An error's message leaves out the file's name. */
export async function fetchFile(url: () => URL, signal: AbortSignal): Promise<Fetched | undefined> {
  try {
    const response = await fetch(url(), { signal });
    if (response.status === 404 || response.status === 410) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // The server of a single-page app answers every unknown path with that page.
    const isPage = /^\s*<(!doctype )?html/i.test(String.fromCharCode(...bytes.subarray(0, 64)));
    return isPage ? undefined : { bytes, url: response.url };
  } catch (error) {
    throw new Error(`cannot be fetched: ${messageOf(error)}`, { cause: error });
  }
}

/** A name is a file's, in which `#`, `?` and `%` mean nothing, unless it is a whole URL. */
function urlOf(name: string, base: string): URL {
  const isUrl = /^(https?|data|blob):/.test(name);
  return new URL(isUrl ? name : name.replace(/[%#?:]/g, encodeURIComponent), base);
}

let fontCount = 0;

export class SceneFiles implements Sources {
  readonly #base: string;
  readonly #signal: AbortSignal;
  readonly #readPixels: (bitmap: ImageBitmap) => Pixels;
  /** Each returns a settled result, or throws its error. */
  readonly #results = new Map<string, () => unknown>();
  readonly #pending = new Map<string, Promise<unknown>>();
  readonly #fonts: FontFace[] = [];
  #last: { name: string; bytes: Bytes } = { name: "", bytes: new Uint8Array() };
  #text: TextRasteriser | undefined;

  constructor(base: string, signal: AbortSignal, readPixels: (bitmap: ImageBitmap) => Pixels) {
    this.#base = base;
    this.#signal = signal;
    this.#readPixels = readPixels;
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
    const url = () => urlOf(name, this.#base);
    const bytes = this.#need(`file ${name}`, () => fetchFile(url, this.#signal))?.bytes;
    if (bytes) this.#last = { name, bytes };
    return bytes;
  }

  decodeImage(): Pixels {
    const { name, bytes } = this.#last;
    return this.#need(`image ${name}`, async () => {
      const exactly = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
      const bitmap = await createImageBitmap(new Blob([bytes]), exactly).catch(() => {
        throw new Error("is cut off or damaged");
      });
      try {
        this.#signal.throwIfAborted();
        return this.#readPixels(bitmap);
      } finally {
        bitmap.close();
      }
    });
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

  openFont(fromFile: boolean): void {
    const { bytes } = this.#last;
    this.#text = this.#need("font", async () => {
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
