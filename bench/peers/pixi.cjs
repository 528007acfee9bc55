// The fountain on Pixi's particle emitter, which has no drag. Only update() is timed, which sets
// each sprite's place, size and colour.
const { Container } = require("@pixi/display");
const { Texture } = require("@pixi/core");
const { Emitter } = require("@pixi/particle-emitter");

const count = Number(process.argv[2]);
const fromTo = (from, to) => ({ list: [from, to].map((value, time) => ({ value, time })) });
const fountain = new Emitter(new Container(), {
  lifetime: { min: 1, max: 3 },
  frequency: 2 / count,
  maxParticles: 2 * count,
  pos: { x: 0, y: 0 },
  autoUpdate: false,
  behaviors: Object.entries({
    textureSingle: { texture: Texture.EMPTY },
    rotationStatic: { min: -115, max: -65 },
    moveAcceleration: { accel: { x: 0, y: 300 }, minStart: 200, maxStart: 400 },
    scale: { scale: fromTo(1, 0.25), minMult: 1 },
    color: { color: fromTo("ffe080", "ff2000") },
    alpha: { alpha: fromTo(1, 0) },
  }).map(([type, config]) => ({ type, config })),
});
for (let step = 0; step < 40; step++) fountain.update(0.1);

let best = Infinity;
let items = 0;
const steps = Math.ceil(40000 / count);
for (let batch = 0; batch < 12; batch++) {
  const start = process.cpuUsage();
  items = 0;
  for (let step = 0; step < steps; step++) {
    fountain.update(1 / 60);
    items += fountain.particleCount;
  }
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, ((user + system) * 1000) / items);
}
console.log("result", best, items / steps);
process.exit();
