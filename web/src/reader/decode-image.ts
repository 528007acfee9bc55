// Decodes an image file to its exact pixels. A 2D canvas cannot, because it premultiplies them.

import type { Bytes } from "../bytes.js";

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** With straight alpha. */
  readonly rgba: Bytes;
}

let context: WebGLRenderingContext | null | undefined;

function readPixels(bitmap: ImageBitmap): Pixels {
  if (!context || context.isContextLost()) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
    context = canvas.getContext("webgl");
  }
  const gl = context;
  if (!gl) throw new Error("cannot be decoded without WebGL");
  const { width, height } = bitmap;
  const { TEXTURE_2D, FRAMEBUFFER, RGBA, UNSIGNED_BYTE } = gl;
  const maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (Math.max(width, height) > maxSize) {
    throw new Error(`is ${width} x ${height} pixels; this browser's limit is ${maxSize} a side`);
  }
  const rgba = new Uint8Array(4 * width * height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, rgba);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return { width, height, rgba };
}

export async function decodeImage(bytes: Bytes): Promise<Pixels> {
  const exactly = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
  const bitmap = await createImageBitmap(new Blob([bytes]), exactly).catch(() => {
    throw new Error("is cut off or damaged");
  });
  try {
    return readPixels(bitmap);
  } finally {
    bitmap.close();
  }
}
