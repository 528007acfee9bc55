import { addMote, loadEffect } from "mote-particles/phaser";
import * as Phaser from "phaser";
import { backColor, frontColor, frontSide, type Game, side } from "./game.js";

function create(this: Phaser.Scene) {
  const square = (size: number, tint: number) =>
    this.add.image(0, 0, "__WHITE").setDisplaySize(size, size).setTint(tint);
  square(8 * side, backColor).setDepth(0);
  square(frontSide, frontColor).setDepth(2);
  const { gl } = this.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const game: Game = {
    loadEffect,
    renderer: gl instanceof WebGLRenderingContext ? "WebGL 1" : "WebGL 2",
    gl,
    add: (options) => addMote(this, options).setDepth(1),
    look: (x, y, zoom, quarterTurns) => {
      this.cameras.main
        .centerOn(x, y)
        .setZoom(zoom)
        .setAngle(90 * quarterTurns);
    },
    frame: () => new Promise((resolve) => this.game.events.once("postrender", () => resolve(0))),
  };
  game.look(0, 0, 1, 0);
  Object.assign(globalThis, { game });
}

new Phaser.Game({ width: side, height: side, backgroundColor: 0xff0000, scene: { create } });
