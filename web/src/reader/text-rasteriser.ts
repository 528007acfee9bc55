// Rasterises lines of text, with the browser's fonts or from stencils that the native reader made.

import { type Bytes, fromBase64 } from "../bytes.js";

/** The left, top, width and height, in whole pixels. */
export type Box = readonly [number, number, number, number];

export interface Stencil {
  readonly text: string;
  readonly size: number;
  readonly width: number;
  readonly base64: string;
}

/** The native default font, then the common font that is closest to it. */
export const defaultFamily = '"DejaVu Sans", Verdana, sans-serif';

/** As natively, control characters become spaces and the first letter sets the direction. */
function printable(line: string): string {
  return `\u2068${line.replace(/\p{Cc}/gu, " ")}\u2069`;
}

export class TextRasteriser {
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
    const stencil = this.#findStencil(line, size);
    if (stencil) return [0, -stencil.height, stencil.width, stencil.height];
    this.#setFont(size);
    const metrics = this.#context.measureText(printable(line));
    const { actualBoundingBoxLeft, actualBoundingBoxRight } = metrics;
    if (actualBoundingBoxLeft + actualBoundingBoxRight <= 0) return [0, 0, 0, 0];
    const left = Math.ceil(actualBoundingBoxLeft) + 1;
    const top = Math.ceil(metrics.actualBoundingBoxAscent) + 1;
    const right = Math.ceil(actualBoundingBoxRight) + 1;
    const bottom = Math.ceil(metrics.actualBoundingBoxDescent) + 1;
    return [-left, -top, left + right, top + bottom];
  }

  /** Returns a coverage byte for each pixel of the box that measure() returns. */
  draw(line: string, size: number): Bytes {
    const stencil = this.#findStencil(line, size);
    if (stencil) return stencil.coverage;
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

  #findStencil(line: string, size: number) {
    const stencil = this.#stencils.find(
      ({ text, size: fontSize }) => text === line && fontSize === size,
    );
    if (!stencil) return undefined;
    const coverage = fromBase64(stencil.base64);
    return { coverage, width: stencil.width, height: coverage.length / stencil.width };
  }
}
