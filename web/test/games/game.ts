// What the tests ask of a game, whichever engine it is made with. It is the global `game`.

import type { LayerOptions } from "mote-particles/pixi";
import type * as Mote from "mote-particles/world";

export const side = 256;

/** The sprite behind the effects fills the canvas. The one in front is a square at the origin. */
export const [backColor, frontColor, frontSide] = [0x304050, 0x00ff00, 20];

export interface Effects {
  readonly world: Mote.World;
  play(effect: Mote.Effect, options?: Mote.PlayOptions): Mote.Instance;
  destroy(): void;
}

export interface Game {
  readonly loadEffect: typeof Mote.loadEffect;
  /** Such as "WebGL 1". */
  readonly renderer: string;
  readonly gl: WebGLRenderingContext | undefined;
  /** Between the two sprites. */
  add(options: LayerOptions): Effects;
  /** Puts this position in the middle. */
  look(x: number, y: number, zoom: number, quarterTurns: number): void;
  /** Resolves once a frame has been drawn. */
  frame(): Promise<unknown>;
}

declare global {
  const game: Game;
}
