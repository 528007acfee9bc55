// Plays an effect in Pixi's own emitter, and prints for each time its count and sums of x, y and
// x² + y².  usage: pixi_cloud.cjs FILE RUNS FRAME...
const { Container, Texture, utils } = require("pixi.js");
const { Emitter, upgradeConfig } = require("@pixi/particle-emitter");
const { readFileSync } = require("node:fs");

const [file, runs, ...frames] = process.argv.slice(2);
const text = readFileSync(file, "utf8");
for (const [, name] of text.matchAll(/"([^"]+)"/g)) utils.TextureCache[name] = Texture.EMPTY;

const sums = frames.map(() => [0, 0, 0, 0]);
for (let run = 0; run < Number(runs); run++) {
  const stage = new Container();
  const emitter = new Emitter(stage, upgradeConfig(JSON.parse(text), [Texture.EMPTY]));
  let frame = 0;
  frames.forEach((until, i) => {
    for (; frame < Number(until); frame++) emitter.update(1 / 60);
    for (const { x, y } of stage.children) {
      [1, x, y, x * x + y * y].forEach((value, k) => (sums[i][k] += value));
    }
  });
}
console.log(JSON.stringify(sums));
