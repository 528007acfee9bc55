// The renderer that any number of canvases share. Their pictures are drawn side by side on one
// hidden canvas, and then copied out together, so that a frame waits for the GPU only once.

import { Context, type Region } from "./context.js";
import type { Surface } from "./surface.js";

/** The hidden canvas grows to this side to hold a frame's pictures. Beyond, it takes turns. */
const roomySide = 2048;

let context: Context | undefined;
let users = 0;
let batching = false;
let copies: (() => void)[] = [];
/** Pictures are packed in rows: where the next one goes, and the top of its row. */
let [nextX, nextY, rowTop] = [0, 0, 0];

function flush(): void {
  for (const copy of copies) copy();
  copies = [];
  nextX = nextY = rowTop = 0;
}

/** The pictures that `draw` makes reach their canvases when it returns. */
export function inOneBatch(draw: () => void): void {
  batching = true;
  try {
    draw();
  } finally {
    batching = false;
    flush();
  }
}

function reserve({ canvas, gl }: Context, width: number, height: number): Region {
  if (nextX + width > gl.drawingBufferWidth) [nextX, nextY] = [0, rowTop];
  if (width > gl.drawingBufferWidth || nextY + height > gl.drawingBufferHeight) {
    const size = { width: Math.max(canvas.width, width), height: Math.max(canvas.height, height) };
    const shorter = size.width < size.height ? "width" : "height";
    if (copies.length > 0 && size[shorter] < roomySide) size[shorter] *= 2;
    flush();
    if (size.width > canvas.width || size.height > canvas.height) Object.assign(canvas, size);
  }
  // A browser may give a smaller buffer than was asked for.
  const size = [
    Math.min(width, gl.drawingBufferWidth),
    Math.min(height, gl.drawingBufferHeight),
  ] as const;
  const region = [nextX, nextY, ...size] as const;
  nextX += width;
  rowTop = Math.max(rowTop, nextY + height);
  return region;
}

export class SharedSurface implements Surface {
  readonly context: Context;
  readonly #target: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    if (!context || (users === 0 && context.gl.isContextLost())) {
      const hidden = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
      context = new Context(hidden);
    }
    const target = canvas.getContext("2d");
    if (!target) throw new Error("mote: the canvas already has a context of another kind");
    this.context = context;
    this.#target = target;
    users++;
  }

  draw(opaque: boolean, render: () => void): void {
    const target = this.#target;
    const { width, height } = target.canvas;
    const region = reserve(this.context, width, height);
    const [x, y, ...size] = region;
    const { canvas, gl } = this.context;
    copies.push(() => {
      target.clearRect(0, 0, width, height);
      target.drawImage(
        canvas,
        x,
        gl.drawingBufferHeight - y - size[1],
        ...size,
        0,
        0,
        width,
        height,
      );
    });
    try {
      this.context.draw(region, opaque, render);
    } finally {
      if (!batching) flush();
    }
  }

  destroy(): void {
    const { width, height } = this.#target.canvas;
    this.#target.clearRect(0, 0, width, height);
    if (--users > 0) return;
    this.context.deleteObjects();
    Object.assign(this.context.canvas, { width: 1, height: 1 });
  }
}
