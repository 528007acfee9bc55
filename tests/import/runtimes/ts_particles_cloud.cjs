// Plays a configuration in tsParticles, in Chromium, and prints for each time its count and sums of
// x, y and x² + y² from the page's centre.  usage: ts_particles_cloud.cjs FILE RUNS FRAME...
const { chromium } = require("playwright-core");
const { execSync } = require("node:child_process");
const { readFileSync } = require("node:fs");

const [file, runs, ...frames] = process.argv.slice(2);

// Runs in the page. Frames are stepped by hand, so that each is exactly 1/60 s.
async function measure({ options, runs, frames }) {
  await loadFull(tsParticles);
  const sums = frames.map(() => [0, 0, 0, 0]);
  for (let run = 0; run < runs; run++) {
    const container = await tsParticles.load({
      id: "page",
      options: { ...options, autoPlay: false, fullScreen: { enable: true }, detectRetina: false },
    });
    for (const plugin of container.plugins.values()) plugin.play?.();
    let frame = 0;
    frames.forEach((until, i) => {
      for (; frame < until; frame++) container.particles.update({ value: 1000 / 60, factor: 1 });
      for (const { position } of container.particles.filter((one) => !one.spawning)) {
        const [x, y] = [position.x - innerWidth / 2, position.y - innerHeight / 2];
        [1, x, y, x * x + y * y].forEach((value, k) => (sums[i][k] += value));
      }
    });
    container.destroy();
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
    await page.setContent('<div id="page"></div>');
    await page.addScriptTag({ path: require.resolve("tsparticles").replace(/cjs.index\.js$/, "tsparticles.bundle.min.js") });
    const options = JSON.parse(readFileSync(file, "utf8"));
    const job = { options, runs: Number(runs), frames: frames.map(Number) };
    console.log(JSON.stringify(await page.evaluate(measure, job)));
  } finally {
    await browser.close();
  }
})();
