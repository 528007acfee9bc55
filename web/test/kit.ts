// Test helpers that run inside the page, as the global `kit`.

import type * as Mote from "mote-particles";
import type {} from "mote-particles/element";
import { decode, difference, type Picture, pixelAt, readCanvas } from "./pictures.js";

const packaged = "/mote/index.js";

export const kit = {
  ...((await import(packaged)) as typeof Mote),
  decode,
  difference,
  pixelAt,
  read: readCanvas,

  elements: () => Array.from(document.querySelectorAll("mote-scene")),

  /** State that a test keeps from one evaluation to the next. */
  player: undefined as unknown as Mote.Player,
  canvas: undefined as unknown as HTMLCanvasElement,

  addCanvas(width: number, height: number): HTMLCanvasElement {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.cssText = `display: block; width: ${width}px; height: ${height}px`;
    return canvas;
  },

  /** Mounts a scene on a new canvas, which is 200 x 100 by default. */
  async start(scene: Mote.Scene, options?: Mote.MountOptions, width = 200, height = 100) {
    kit.canvas = kit.addCanvas(width, height);
    return (kit.player = await kit.mount(kit.canvas, scene, options));
  },

  /** Draws the player's current time again, and reads it. */
  picture(player?: Mote.Player, canvas?: HTMLCanvasElement): Picture {
    player ??= kit.player;
    player.seek(player.time);
    return kit.read(canvas ?? kit.canvas);
  },

  /** The box, count and centre of the pixels that are at least half opaque. */
  opaqueArea({ width, height, rgba }: Picture) {
    const opaqueArea = { left: width, top: height, right: 0, bottom: 0, count: 0, x: 0, y: 0 };
    for (let i = 0; i < width * height; i++) {
      if ((rgba[4 * i + 3] ?? 0) < 128) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      opaqueArea.left = Math.min(opaqueArea.left, x);
      opaqueArea.top = Math.min(opaqueArea.top, y);
      opaqueArea.right = Math.max(opaqueArea.right, x + 1);
      opaqueArea.bottom = Math.max(opaqueArea.bottom, y + 1);
      opaqueArea.count++;
      opaqueArea.x += (x + 0.5 - opaqueArea.x) / opaqueArea.count;
      opaqueArea.y += (y + 0.5 - opaqueArea.y) / opaqueArea.count;
    }
    return opaqueArea;
  },

  async frames(count: number): Promise<void> {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  },

  /** Waits for a condition. The test's own timeout ends a wait that never succeeds. */
  async until(condition: () => boolean): Promise<void> {
    while (!condition()) await kit.frames(1);
  },

  /** Whether the player's time stands still for several frames. */
  async isIdle(player?: Mote.Player): Promise<boolean> {
    player ??= kit.player;
    const { time } = player;
    await kit.frames(4);
    return player.time === time;
  },

  async untilIdle(): Promise<void> {
    while (!(await kit.isIdle()));
  },

  async untilRunning(): Promise<void> {
    const { time } = kit.player;
    await kit.until(() => kit.player.time > time);
  },

  /** What a promise rejects with, in a form that can leave the page. */
  async failure(promise: Promise<unknown>) {
    const error = await promise.then(
      () => Promise.reject(new Error("it did not fail")),
      (reason: unknown) => reason as Mote.SceneError,
    );
    const { name, message, line, column, key, cause } = error;
    return { name, message, line, column, key, cause };
  },

  /** Simulates a hidden tab, since a headless browser has no tabs to switch between. */
  setHidden(hidden: boolean): void {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },
};

Object.assign(globalThis, { kit });
