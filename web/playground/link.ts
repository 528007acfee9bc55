// A scene in the fragment of a URL, which never reaches a server: `#scene=NAME` for one that is
// built in, and `#scene=NAME&text=DATA` for any text, deflated and in base64url.

export interface Linked {
  readonly name: string;
  readonly text?: string;
}

/** A short link can inflate to a thousand times its size. */
const maxBytes = 1 << 20;

export async function toFragment({ name, text }: Linked): Promise<string> {
  const parts = new URLSearchParams({ scene: name });
  if (text !== undefined) {
    const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    parts.set("text", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `#${parts.toString()}`;
}

/** Rejects if the text is damaged or too long. */
export async function fromFragment(fragment: string, defaultName: string): Promise<Linked> {
  const parts = new URLSearchParams(fragment.slice(1));
  const named = parts.get("scene") ?? "";
  const name = /^[\w-]{1,64}$/.test(named) ? named : defaultName;
  const data = parts.get("text");
  if (data === null) return { name };

  const letters = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > maxBytes) throw new RangeError("the scene is too long");
      stream.enqueue(chunk);
    },
  });
  const inflated = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(limit);
  return { name, text: await new Response(inflated).text() };
}
