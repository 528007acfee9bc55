// A canvas's layout: its CSS size, its drawing buffer, and the part of the scene that it shows.

import type { Fit } from "../types.js";
import type { Vec2 } from "../world/types.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The maximum side of the drawing buffer. Beyond it, the browser scales the picture up. */
const maxBufferSize = 8192;

const attributes = ["width", "height"] as const;
const properties = ["contain", "contain-intrinsic-size", "aspect-ratio"] as const;

export class Layout {
  readonly #canvas: HTMLCanvasElement;
  readonly #attributes: (string | null)[];
  readonly #properties: string[];
  readonly #ownSize: Size | undefined;
  readonly #observer: ResizeObserver;
  readonly #changed: () => void;
  #ratio: MediaQueryList | undefined;
  #scene: Size = { width: 1, height: 1 };
  /** Pixels of the scene's canvas for each of its units. */
  #scale = 1;
  #center: Vec2 = { x: 0, y: 0 };

  /** `changed` is called when the canvas's size or the device pixel ratio may have changed. */
  constructor(canvas: HTMLCanvasElement, changed: () => void) {
    this.#canvas = canvas;
    this.#attributes = attributes.map((name) => canvas.getAttribute(name));
    this.#properties = properties.map((name) => canvas.style.getPropertyValue(name));
    const { width, height } = canvas;
    this.#ownSize = this.#attributes.some(Boolean) ? { width, height } : undefined;
    this.#changed = changed;
    this.#observer = new ResizeObserver(changed);
    this.#observer.observe(canvas);
    this.#watchRatio();
  }

  /**
   * Where CSS sets no size, the canvas takes that of its original attributes, or else the scene's.
   * If it followed the drawing buffer instead, it would grow by the pixel ratio in every frame.
   */
  setScene(scene: Size, center: Vec2, scale: number): void {
    this.#scene = scene;
    this.#scale = scale;
    this.#center = center;
    const { width, height } = this.#ownSize ?? scene;
    const { style } = this.#canvas;
    this.#restoreStyle();
    const ratioIsAuto = /^(auto|$)/.test(getComputedStyle(this.#canvas).aspectRatio);
    if (ratioIsAuto) style.aspectRatio = `${width} / ${height}`;
    style.contain = "size";
    style.containIntrinsicSize = `${width}px ${height}px`;
  }

  /** Resizes the drawing buffer to device pixels. Returns the canvas's size in CSS pixels. */
  measure(): Size {
    const canvas = this.#canvas;
    const box = this.#contentBox();
    const ratio = Math.min(devicePixelRatio, maxBufferSize / Math.max(box.width, box.height));
    for (const side of attributes) {
      const pixels = Math.max(1, Math.round(box[side] * ratio));
      if (canvas[side] !== pixels) canvas[side] = pixels;
    }
    return box;
  }

  /** The size of the part of the scene that a canvas of this size shows. */
  view({ width, height }: Size, fit: Fit): Size {
    const scales = [width / this.#scene.width, height / this.#scene.height];
    const scale = fit === "none" ? 1 : fit === "cover" ? Math.max(...scales) : Math.min(...scales);
    const pixels =
      scale > 0 && width > 0 && height > 0
        ? { width: width / scale, height: height / scale }
        : this.#scene;
    return { width: pixels.width / this.#scale, height: pixels.height / this.#scale };
  }

  /** Converts window coordinates to scene coordinates. */
  toScene(clientX: number, clientY: number, fit: Fit): Vec2 & { readonly inside: boolean } {
    const canvas = this.#canvas;
    const outer = canvas.getBoundingClientRect();
    const box = this.#contentBox();
    const view = this.view(box, fit);
    // The outer box is scaled by any CSS transform, and the others are not.
    const x = ((clientX - outer.left) * canvas.offsetWidth) / outer.width - box.left;
    const y = ((clientY - outer.top) * canvas.offsetHeight) / outer.height - box.top;
    return {
      x: this.#center.x + (x / box.width - 0.5) * view.width,
      y: this.#center.y + (y / box.height - 0.5) * view.height,
      inside: x >= 0 && x < box.width && y >= 0 && y < box.height,
    };
  }

  /** Restores the canvas's attributes and style, which also clears it. */
  destroy(): void {
    this.#observer.disconnect();
    this.#ratio?.removeEventListener("change", this.#ratioChanged);
    this.#restoreStyle();
    attributes.forEach((name, i) => {
      const value = this.#attributes[i] ?? null;
      if (value === null) this.#canvas.removeAttribute(name);
      else this.#canvas.setAttribute(name, value);
    });
  }

  #contentBox() {
    const canvas = this.#canvas;
    const style = getComputedStyle(canvas);
    const padding = (side: string) => parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
    return {
      left: canvas.clientLeft + padding("left"),
      top: canvas.clientTop + padding("top"),
      width: Math.max(0, canvas.clientWidth - padding("left") - padding("right")),
      height: Math.max(0, canvas.clientHeight - padding("top") - padding("bottom")),
    };
  }

  #restoreStyle(): void {
    properties.forEach((name, i) => {
      this.#canvas.style.setProperty(name, this.#properties[i] ?? "");
    });
  }

  #watchRatio(): void {
    this.#ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#ratio.addEventListener("change", this.#ratioChanged, { once: true });
  }

  readonly #ratioChanged = () => {
    this.#watchRatio();
    this.#changed();
  };
}
