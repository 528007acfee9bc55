// Coin run, for Phaser 3 or 4: an exhaust that follows a ship, pickups, and a camera that scrolls.

import { addMote, loadEffect } from "mote-particles/phaser";
import * as Phaser from "phaser";

const [width, height, levelWidth] = [640, 400, 2400];

const [exhaust, pickup, campfire] = await Promise.all([
  loadEffect("rocket-exhaust"),
  loadEffect("coin-pickup"),
  loadEffect("campfire"),
]);

function create(this: Phaser.Scene) {
  for (let x = 0; x < levelWidth; x += 160) {
    this.add.circle(x, height + 40, 130 + 40 * Math.sin(x), 0x18203c).setScrollFactor(0.5);
  }
  this.add.rectangle(levelWidth / 2, height - 10, levelWidth, 20, 0x2c3a30);
  const effects = addMote(this);
  effects.world.addCollider({
    shape: "line",
    x: levelWidth / 2,
    y: height - 20,
    width: levelWidth,
  });
  for (let x = 240; x < levelWidth; x += 480)
    effects.play(campfire, { x, y: height - 28, scale: 0.4 });

  const coins = new Set<Phaser.GameObjects.Arc>();
  for (let x = 260; x < levelWidth; x += 90) {
    coins.add(this.add.circle(x, 200 - 110 * Math.sin((x - 260) / 200), 9, 0xffcc30));
  }
  const ship = this.add.triangle(120, 200, 0, 0, 0, 22, 34, 11, 0xe8ecf8);
  const jet = effects.play(exhaust, { x: ship.x, y: ship.y, scale: 0.4 });
  const camera = this.cameras.main.setBounds(0, 0, levelWidth, height).startFollow(ship);
  const velocity = new Phaser.Math.Vector2();
  let score = 0;

  this.events.on("update", (_time: number, milliseconds: number) => {
    const seconds = milliseconds / 1000;
    const { isDown, x, y } = this.input.activePointer;
    if (isDown) {
      ship.rotation = Phaser.Math.Angle.BetweenPoints(ship, camera.getWorldPoint(x, y));
      velocity.add(new Phaser.Math.Vector2().setToPolar(ship.rotation, 600 * seconds));
    }
    velocity.scale(0.2 ** seconds);
    ship.x = Phaser.Math.Clamp(ship.x + velocity.x * seconds, 20, levelWidth - 20);
    ship.y = Phaser.Math.Clamp(ship.y + velocity.y * seconds, 20, height - 40);
    const tail = new Phaser.Math.Vector2().setToPolar(ship.rotation, -17).add(ship);
    jet.move(tail.x, tail.y, ship.angle);
    jet.setParam("power", isDown ? 1.4 : 0.4);

    for (const coin of coins) {
      if (Phaser.Math.Distance.BetweenPoints(coin, ship) > 30) continue;
      effects.play(pickup, { x: coin.x, y: coin.y, scale: 0.5 });
      coins.delete(coin);
      coin.destroy();
      document.getElementById("score")?.replaceChildren(String(++score));
    }
  });
}

new Phaser.Game({ width, height, backgroundColor: 0x0b1020, scene: { create } });
