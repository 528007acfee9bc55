// Reads and compares pictures, inside the page.

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Premultiplied, from the top row down. */
  readonly rgba: Uint8Array | Uint8ClampedArray;
}

export function pixelAt({ width, rgba }: Picture, x: number, y: number): number[] {
  const at = 4 * (y * width + x);
  return Array.from(rgba.subarray(at, at + 4));
}

function premultiplied({ width, height, data }: ImageData): Picture {
  const rgba = data.map((value, i) => (i % 4 === 3 ? value : (value * (data[i | 3] ?? 0)) / 255));
  return { width, height, rgba };
}

/** For a canvas with a WebGL context, this works only in the task that drew it. */
export function readCanvas(canvas: HTMLCanvasElement): Picture {
  const { width, height } = canvas;
  const flat = canvas.getContext("2d");
  if (flat) return premultiplied(flat.getImageData(0, 0, width, height));
  const gl = canvas.getContext("webgl2");
  if (!gl || gl.getError() !== gl.NO_ERROR) throw new Error("WebGL has an error");
  const bottomUp = new Uint8Array(4 * width * height);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bottomUp);
  const rgba = new Uint8Array(bottomUp.length);
  for (let y = 0; y < height; y++) {
    rgba.set(bottomUp.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  return { width, height, rgba };
}

export async function decode(url: string): Promise<Picture> {
  const bitmap = await createImageBitmap(await (await fetch(url, { cache: "no-store" })).blob());
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("there is no 2D context");
  context.drawImage(bitmap, 0, 0);
  return premultiplied(context.getImageData(0, 0, width, height));
}

/** The mean difference over the pixels that differ from a's corner in either; NaN if none do. */
export function difference(a: Picture, b: Picture): number {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  let [sum, touched] = [0, 0];
  for (let at = 0; at < a.rgba.length; at += 4) {
    let [largest, marked] = [0, false];
    for (let channel = 0; channel < 4; channel++) {
      const [one = 0, other = 0] = [a.rgba[at + channel], b.rgba[at + channel]];
      largest = Math.max(largest, Math.abs(one - other));
      marked ||= one !== a.rgba[channel] || other !== a.rgba[channel];
    }
    sum += largest;
    if (marked) touched++;
  }
  return sum / touched;
}
