import type { Bytes } from "./bytes.js";
import { messageOf } from "./scene-error.js";

export interface Fetched {
  readonly bytes: Bytes;
  /** After any redirection. */
  readonly url: string;
}

/** Undefined if there is no such file. An error's message leaves out the file's name. */
export async function fetchFile(
  url: () => URL,
  signal?: AbortSignal,
): Promise<Fetched | undefined> {
  try {
    const response = await fetch(url(), { signal: signal ?? null });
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

/** Where there is no page, as in a worker, it is relative to the script's location. */
export function pageRelative(url: string | URL): URL {
  const { document, location } = globalThis as Partial<typeof globalThis>;
  return new URL(url, document?.baseURI ?? location?.href);
}
