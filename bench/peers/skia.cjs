// The discs on Skia's CPU rasteriser, through @napi-rs/canvas.
const { createCanvas } = require("@napi-rs/canvas");

const WIDTH = 1920;
const HEIGHT = 1080;
const ALPHA = 128 / 255;

let state = 1;
function uniform(low, high) {
  state = (state * 48271) % 2147483647;
  return low + ((high - low) * state) / 2147483647;
}

const level = () => Math.floor(uniform(0, 256));
const discs = Array.from({ length: Number(process.argv[2]) }, () => ({
  x: uniform(0, WIDTH),
  y: uniform(0, HEIGHT),
  radius: uniform(2, 6),
  style: `rgba(${level()},${level()},${level()},${ALPHA})`,
}));
const context = createCanvas(WIDTH, HEIGHT).getContext("2d");

// The share of light that gets through n scattered discs is exp(-n · alpha · area / picture).
function discsInPicture() {
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  let clear = 0;
  for (let i = 3; i < data.length; i += 4) clear += 1 - data[i] / 255;
  const area = discs.reduce((sum, disc) => sum + Math.PI * disc.radius ** 2, 0) / discs.length;
  return (-Math.log(clear / (WIDTH * HEIGHT)) * WIDTH * HEIGHT) / (ALPHA * area);
}

let best = Infinity;
for (let frame = 0; frame < 4; frame++) {
  const start = process.cpuUsage();
  context.clearRect(0, 0, WIDTH, HEIGHT);
  for (const { x, y, radius, style } of discs) {
    context.fillStyle = style;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  context.getImageData(0, 0, 1, 1); // Skia only records until its pixels are asked for
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, (user + system) * 1000);
}
console.log("result", best / discs.length, discsInPicture());
