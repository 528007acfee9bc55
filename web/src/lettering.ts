// Lines of text as pixels, typeset by the browser or taken ready-made from the native reader.

import { type Bytes, fromBase64 } from "./bytes.js";
import type { Box } from "./engine.js";

export interface Stencil {
  readonly text: string;
  readonly size: number;
  readonly width: number;
  readonly base64: string;
}

/** The native font, and the common one that is most like it. */
export const defaultFamily = '"DejaVu Sans", Verdana, sans-serif';

/** As natively, control characters are spaces and the first letter sets the direction. */
function printable(line: string): string {
  return `\u2068${line.replace(/\p{Cc}/gu, " ")}\u2069`;
}

export class Lettering {
  readonly #family: string;
  readonly #stencils: readonly Stencil[];
  readonly #context: OffscreenCanvasRenderingContext2D;

  constructor(family: string, stencils: readonly Stencil[]) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("this browser cannot draw text");
    this.#family = family;
    this.#stencils = stencils;
    this.#context = context;
  }

  measure(line: string, size: number): Box {
    const ready = this.#readyMade(line, size);
    if (ready) return [0, -ready.height, ready.width, ready.height];
    this.#setFont(size);
    const ink = this.#context.measureText(printable(line));
    const { actualBoundingBoxLeft, actualBoundingBoxRight } = ink;
    if (actualBoundingBoxLeft + actualBoundingBoxRight <= 0) return [0, 0, 0, 0];
    const left = Math.ceil(actualBoundingBoxLeft) + 1;
    const top = Math.ceil(ink.actualBoundingBoxAscent) + 1;
    const right = Math.ceil(actualBoundingBoxRight) + 1;
    const bottom = Math.ceil(ink.actualBoundingBoxDescent) + 1;
    return [-left, -top, left + right, top + bottom];
  }

  /** A byte for each pixel of the box that measure() gives. */
  draw(line: string, size: number): Bytes {
    const ready = this.#readyMade(line, size);
    if (ready) return ready.coverage;
    const [left, top, width, height] = this.measure(line, size);
    const context = this.#context;
    context.canvas.width = width;
    context.canvas.height = height;
    this.#setFont(size);
    context.fillText(printable(line), -left, -top);
    const { data } = context.getImageData(0, 0, width, height);
    return new Uint8Array(width * height).map((_, i) => data[4 * i + 3] ?? 0);
  }

  #setFont(size: number): void {
    this.#context.font = `${size}px ${this.#family}`;
    this.#context.textAlign = "left";
  }

  #readyMade(line: string, size: number) {
    const stencil = this.#stencils.find((one) => one.text === line && one.size === size);
    if (!stencil) return undefined;
    const coverage = fromBase64(stencil.base64);
    return { coverage, width: stencil.width, height: coverage.length / stencil.width };
  }
}
