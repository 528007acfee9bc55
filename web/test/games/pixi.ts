import { loadEffect, MoteContainer } from "mote-particles/pixi";
import { Application, Container, Sprite, Texture } from "pixi.js";
import { backColor, frontColor, frontSide, type Game, side } from "./game.js";

const app = new Application();
const square = (size: number, tint: number) =>
  new Sprite({ texture: Texture.WHITE, anchor: 0.5, width: size, height: size, tint });

void app.init({ width: side, height: side, background: "red" }).then(() => {
  document.body.append(app.canvas);
  const level = app.stage.addChild(
    new Container({ x: side / 2, y: side / 2, isRenderGroup: true }),
  );
  level.addChild(square(8 * side, backColor), square(frontSide, frontColor));
  const gl = "gl" in app.renderer ? app.renderer.gl : undefined;
  const game: Game = {
    loadEffect,
    renderer: gl instanceof WebGL2RenderingContext ? "WebGL 2" : app.renderer.name,
    gl,
    add: (options) => level.addChildAt(new MoteContainer(options), 1),
    look(x, y, zoom, quarterTurns) {
      level.pivot.set(x, y);
      level.scale.set(zoom);
      level.angle = 90 * quarterTurns;
    },
    frame: () => new Promise((resolve) => app.ticker.addOnce(resolve, undefined, -100)),
  };
  Object.assign(globalThis, { game });
});
