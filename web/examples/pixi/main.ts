// Meteors: effects between sky and town, sparks that bounce off roofs, and a shaking camera.

import { type Instance, loadEffect, MoteContainer } from "mote-particles/pixi";
import { Application, Container, Graphics } from "pixi.js";

const [width, height] = [640, 400];

async function main() {
  const app = new Application();
  const [flame, blast, sparks] = await Promise.all([
    loadEffect("rocket-exhaust"),
    loadEffect("blast"),
    loadEffect("sparks"),
    app.init({ width, height, background: "#0b1020" }),
  ]);
  document.body.append(app.canvas);

  const camera = app.stage.addChild(new Container());
  camera.addChild(new Graphics().circle(540, 80, 36).fill("#d8dcc8"));
  const effects = camera.addChild(new MoteContainer());
  const town = camera.addChild(new Graphics());
  for (let x = 0; x < width; x += 40) {
    const top = height - 30 - 60 * Math.random();
    town.rect(x, top, 38, height).fill("#1c2440");
    town.rect(x + 8, top + 10, 6, 8).fill("#ffd070");
    const roof = { x: x + 19, y: top + 50, width: 38, height: 100 };
    effects.world.addCollider({ shape: "rect", ...roof, restitution: 0.4 });
  }

  const meteors = new Map<Graphics, Instance>();
  let [score, shake, untilNext] = [0, 0, 0];

  function explode(meteor: Graphics, scale: number) {
    const { x, y } = meteor;
    effects.play(blast, { x, y, scale });
    effects.play(sparks, { x, y });
    meteors.get(meteor)?.stop(); // its smoke lives on
    meteors.delete(meteor);
    meteor.destroy();
    shake = 12 * scale;
  }

  app.canvas.onpointerdown = ({ offsetX, offsetY }) => {
    for (const meteor of meteors.keys()) {
      if (Math.hypot(meteor.x - offsetX, meteor.y - offsetY) > 60) continue;
      explode(meteor, 0.4);
      document.getElementById("score")?.replaceChildren(String(++score));
    }
  };

  app.ticker.add(({ deltaMS }) => {
    const seconds = deltaMS / 1000;
    if ((untilNext -= seconds) < 0) {
      untilNext = 1;
      const meteor = camera.addChild(new Graphics().circle(0, 0, 9).fill("#705040"));
      const start = { x: (width - 160) * Math.random(), y: -10 };
      meteor.position.copyFrom(start);
      meteors.set(meteor, effects.play(flame, { ...start, rotation: 65, scale: 0.4 }));
    }
    for (const [meteor, trail] of meteors) {
      meteor.position.set(meteor.x + 42 * seconds, meteor.y + 90 * seconds);
      trail.move(meteor.x, meteor.y);
      if (meteor.y > height - 95) explode(meteor, 0.7);
    }
    shake *= 0.02 ** seconds;
    camera.position.set(shake * (Math.random() - 0.5), shake * (Math.random() - 0.5));
  });
}

void main();
