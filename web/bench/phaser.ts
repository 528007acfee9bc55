// The script time of a whole frame of a Phaser game with a fountain of 20,000: through mote, and
// through Phaser's own emitter. The GPU's work is waited for between frames, and not counted.

import type * as Mote from "mote-particles/phaser";
import type PhaserModule from "phaser";
import { launchChromium } from "../scripts/chromium.js";
import { path } from "../scripts/paths.js";
import { serve } from "../scripts/server.js";
import { row, target } from "./report.js";
import { fountain } from "./workload.js";

declare const Phaser: typeof PhaserModule;

const particles = 20_000;
const rounds = 4;

/** Runs in the page. Returns a function that times a batch of frames, in milliseconds for each. */
async function startGame({ text, count }: { text: string | undefined; count: number }) {
  const packaged = "/dist/phaser.js";
  const { addMote, loadEffect } = (await import(packaged)) as typeof Mote;
  const effect = text === undefined ? undefined : await loadEffect({ text });
  const scene = await new Promise<PhaserModule.Scene>((resolve) => {
    const create = function (this: PhaserModule.Scene) {
      setTimeout(resolve, 0, this);
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 160, height: 120, scene: { create } });
  });
  scene.game.loop.stop();
  scene.cameras.main.centerOn(0, 0).setZoom(0.125);
  let alive: () => number;
  if (effect) {
    const effects = addMote(scene);
    effects.play(effect);
    alive = () => effects.world.counts(effect).alive;
  } else {
    const emitter = scene.add.particles(0, 0, "__WHITE", {
      frequency: 0,
      quantity: Math.round(count / 120),
      lifespan: { min: 1000, max: 3000 },
      speed: { min: 200, max: 400 },
      angle: { min: -115, max: -65 },
      gravityY: 300,
      scale: { start: 2, end: 0.5 },
      alpha: { start: 1, end: 0 },
      color: [0xffe080, 0xff2000],
    });
    alive = () => emitter.getAliveParticleCount();
  }
  const { gl } = scene.renderer as PhaserModule.Renderer.WebGL.WebGLRenderer;
  let time = 0;
  const frames = (batch: number, draw: boolean) => {
    let total = 0;
    for (let i = 0; i < batch; i++) {
      const start = performance.now();
      scene.game[draw ? "step" : "headlessStep"]((time += 1000 / 60), 1000 / 60);
      total += performance.now() - start;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    return total / batch;
  };
  frames(200, false);
  frames(10, true);
  if (Math.abs(alive() / count - 1) > 0.05) throw new Error(`there are ${alive()} particles`);
  return () => frames(15, true);
}

export async function benchPhaser(): Promise<void> {
  const [server, browser] = await Promise.all([serve(path("")), launchChromium()]);
  try {
    for (const [title, name] of Object.entries({ "Phaser 3": "phaser3", "Phaser 4": "phaser" })) {
      const games = [];
      for (const text of [fountain(particles), undefined]) {
        const page = await browser.newPage();
        await page.goto(`${server.url}bench/blank.html`);
        await page.addScriptTag({ url: `/node_modules/${name}/dist/phaser.min.js` });
        const batch = await page.evaluateHandle(startGame, { text, count: particles });
        games.push({ page, batch, best: Infinity });
      }
      // They take turns, so that a noisy spell does not fall on one alone.
      for (let round = 0; round < rounds; round++) {
        for (const game of games) {
          game.best = Math.min(game.best, await game.batch.evaluate((time) => time()));
        }
      }
      const [mote = NaN, own = NaN] = games.map(({ best }) => best);
      row(`a frame of 20,000 in ${title}/mote`, mote, "ms");
      row(`a frame of 20,000 in ${title}/its emitter`, own, "ms");
      target(`speed over ${title}'s`, own / mote, ">=", 10);
      await Promise.all(games.map(({ page }) => page.close()));
    }
  } finally {
    await browser.close();
    server.close();
  }
}
