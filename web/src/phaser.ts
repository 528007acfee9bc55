// mote-particles/phaser: effects as a game object of Phaser 3 or 4. It does not import Phaser, so
// it works with one from a script tag too.

import type Phaser from "phaser";
import { MeshRenderer } from "./games/mesh-renderer.js";
import { type LayerOptions, Stage } from "./games/stage.js";
import type { Effect, Instance, PlayOptions, World } from "./world.js";

export type { LayerOptions } from "./games/stage.js";
export * from "./world.js";

/** Positions are in its own space, which is the scene's until it is moved or put in a container. */
export interface MoteObject extends Phaser.GameObjects.Extern {
  readonly world: World;
  play(effect: Effect, options?: PlayOptions): Instance;
}

/** What is used of the renderer. Only Phaser 4's has the last member. */
interface Renderer extends Phaser.Events.EventEmitter {
  readonly gl: WebGLRenderingContext;
  readonly projectionMatrix: Phaser.Math.Matrix4;
  setProjectionMatrixFromDrawingContext(context: DrawingContext): void;
}

interface DrawingContext {
  beginDraw(): void;
}

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** The value of Phaser.CANVAS. */
const canvasRenderer = 1;

/** Adds a game object that draws effects at its depth, and updates them with the scene. */
export function addMote(scene: Phaser.Scene, options: LayerOptions = {}): MoteObject {
  if (scene.game.config.renderType === canvasRenderer) {
    throw new Error("mote needs Phaser's WebGL renderer");
  }
  const stage = new Stage(options);
  const object = scene.add.extern();
  const gameRenderer = scene.game.renderer as Renderer | null; // null in a headless game
  let meshes: MeshRenderer | undefined;
  const forgetMeshes = () => (meshes = undefined);

  // Phaser 3 passes the camera, and Phaser 4 a drawing context.
  function render(renderer: Renderer, target: Camera | DrawingContext, matrix: Matrix): void {
    let { alpha } = object;
    if ("beginDraw" in target) {
      target.beginDraw();
      renderer.setProjectionMatrixFromDrawingContext(target);
    } else {
      alpha *= target.alpha;
    }
    const { 0: sx = 0, 5: sy = 0, 12: x = 0, 13: y = 0 } = renderer.projectionMatrix.val;
    const { a, b, c, d, tx, ty } = matrix;
    const toClip = { a: sx * a, b: sy * b, c: sx * c, d: sy * d, tx: sx * tx + x, ty: sy * ty + y };
    const frame = stage.frame(toClip, 4 / Math.abs(sx * sy));
    if (!frame) return;
    const tint = [16, 8, 0].map((shift) => (alpha * ((object.tintTopLeft >> shift) & 255)) / 255);
    (meshes ??= new MeshRenderer(renderer.gl)).draw(frame, toClip, [...tint, alpha]);
  }

  gameRenderer?.on("losewebgl", forgetMeshes);
  object.once("destroy", () => {
    gameRenderer?.off("losewebgl", forgetMeshes);
    meshes?.destroy();
    stage.destroy();
  });
  Object.defineProperty(object, "world", { get: () => stage.world });
  return Object.assign(object as MoteObject, {
    render,
    preUpdate: (_time: number, milliseconds: number) => stage.update(milliseconds / 1000),
    play: (effect: Effect, how?: PlayOptions) => stage.world.play(effect, how),
  });
}
