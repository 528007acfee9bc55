// Plays a configuration in tsParticles or particles.js, in Chromium. For each time it prints the
// count and the sums of x, y and x² + y² from the page's centre, of the speeds and of the opacities.
// usage: page_cloud.cjs PACKAGE FILE RUNS FRAME...
const { chromium } = require("playwright-core");
const { execSync } = require("node:child_process");
const { readFileSync } = require("node:fs");

const [library, file, runs, ...frames] = process.argv.slice(2);

// Runs in the page. Frames are stepped by hand, so that each is exactly 1/60 s.
async function measure({ options, runs, frames }) {
  window.requestAnimationFrame = window.requestAnimFrame = () => 0;
  if (options.particles?.shape) options.particles.shape.type = "circle"; // it waits for images

  async function startTsParticles() {
    const container = await tsParticles.load({
      id: "page",
      options: { ...options, autoPlay: false, fullScreen: { enable: true }, detectRetina: false },
    });
    for (const plugin of container.plugins.values()) plugin.play?.();
    return {
      step: () => container.particles.update({ value: 1000 / 60, factor: 1 }),
      particles: () =>
        container.particles
          .filter((one) => !one.spawning)
          .map(({ id, position: { x, y }, initialPosition, opacity }) => {
            return { id, x, y, start: initialPosition, opacity: opacity?.value ?? 1 };
          }),
      stop: () => container.destroy(),
    };
  }

  function startParticlesJs() {
    particlesJS("page", options);
    const { fn, particles } = pJSDom.pop().pJS;
    fn.interact.linkParticles = () => {}; // it only draws
    return {
      step: fn.particlesUpdate,
      particles: () => particles.array.map(({ x, y, opacity }, id) => ({ id, x, y, opacity })),
      stop() {},
    };
  }

  if (window.loadFull) await loadFull(tsParticles);
  const sums = frames.map(() => [0, 0, 0, 0, 0, 0]);
  for (let run = 0; run < runs; run++) {
    const effect = window.loadFull ? await startTsParticles() : startParticlesJs();
    let frame = 0;
    for (const [i, until] of frames.entries()) {
      for (; frame < until - 1; frame++) await effect.step();
      const before = new Map(effect.particles().map((one) => [one.id, one]));
      await effect.step();
      frame++;
      const all = effect.particles();
      const steps = all
        .map(({ id, x, y, start }) => {
          const from = before.get(id) ?? start;
          return Math.hypot(x - from.x, y - from.y);
        })
        .filter((step) => step < innerHeight / 2); // the others have wrapped around
      const speed = (60 * steps.reduce((sum, step) => sum + step, 0)) / (steps.length || 1);
      for (const one of all) {
        const [x, y] = [one.x - innerWidth / 2, one.y - innerHeight / 2];
        const opacity = Math.min(Math.max(one.opacity, 0), 1);
        [1, x, y, x * x + y * y, speed, opacity].forEach((value, k) => (sums[i][k] += value));
      }
    }
    effect.stop();
  }
  return sums;
}

(async () => {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.route("**", (route) => route.abort()); // a configuration may name images on the web
    await page.setContent('<div id="page" style="position: fixed; inset: 0"></div>');
    const path = require.resolve(library).replace(/cjs.index\.js$/, "tsparticles.bundle.min.js");
    await page.addScriptTag({ path });
    const options = JSON.parse(readFileSync(file, "utf8"));
    const job = { options, runs: Number(runs), frames: frames.map(Number) };
    console.log(JSON.stringify(await page.evaluate(measure, job)));
  } finally {
    await browser.close();
  }
})();
