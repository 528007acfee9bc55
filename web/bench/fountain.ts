// The web's speed targets: a fountain of 10,000 in Node, against Pixi's emitter and native SSE4.

import { readFile } from "node:fs/promises";
import { native, path, run } from "../scripts/paths.js";
import { Engine } from "../src/engine.js";

const particles = 10_000;
const rounds = 4;
const batchesInRound = 3;
const batchSeconds = 0.15;
const warmUpFrames = 300;

/** Does one frame's work, and gives the number of particles. */
type Frame = () => number;

/** The workload of bench/fountain.cpp: a step and the draw list, in the module that is shipped. */
async function moteFountain(): Promise<Frame> {
  const source = await readFile(path("../bench/fountain.cpp"), "utf8");
  const scene = /kScene = R"\((.*?)\)";/s.exec(source)?.[1] ?? "";
  const bytes = scene.replace("{}", String(particles / 2));
  const engine = await Engine.create(
    await WebAssembly.compile(new Uint8Array(await readFile(path("dist/mote.wasm")))),
  );
  const [fault] = engine.read({ name: "fountain", bytes });
  if (fault) throw new Error(fault.message);
  const { wasm } = engine;
  wasm.start(-1, false, false);
  let step = 0;
  return () => {
    wasm.advance(++step / 60);
    return wasm.collect();
  };
}

function warmUp(frame: Frame): Frame {
  for (let i = 0; i < warmUpFrames; i++) frame();
  const count = frame();
  if (Math.abs(count / particles - 1) > 0.05)
    throw new Error(`the fountain has ${count} particles`);
  return frame;
}

/** Nanoseconds of CPU time for each particle. */
function timeBatch(frame: Frame): number {
  const start = process.cpuUsage();
  let [handled, microseconds] = [0, 0];
  while (microseconds < batchSeconds * 1e6) {
    for (let i = 0; i < 20; i++) handled += frame();
    const { user, system } = process.cpuUsage(start);
    microseconds = user + system;
  }
  return (1000 * microseconds) / handled;
}

async function timeNative(): Promise<number> {
  const flags = [
    "--benchmark_filter=^fountain 10k/mote",
    `--benchmark_repetitions=${batchesInRound}`,
  ];
  const report = await run(native("mote_bench"), ["sse4", ...flags]);
  return Number(/([\d.]+) ns each/.exec(report)?.[1]);
}

async function timePixi(): Promise<number> {
  process.env.NODE_PATH = path("../build/peers/node_modules");
  const report = await run(process.execPath, [path("../bench/peers/pixi.cjs"), String(particles)]);
  return Number(/^result (\S+)/m.exec(report)?.[1]);
}

const mote = warmUp(await moteFountain());
const best = { mote: Infinity, pixi: Infinity, native: Infinity };
// They take turns, so that a noisy spell does not fall on one alone.
for (let round = 0; round < rounds; round++) {
  best.native = Math.min(best.native, await timeNative());
  best.pixi = Math.min(best.pixi, await timePixi());
  for (let batch = 0; batch < batchesInRound; batch++) {
    best.mote = Math.min(best.mote, timeBatch(mote));
  }
}

const row = (title: string, value: number, rest: string) =>
  console.log(`${title.padEnd(44)}${value.toFixed(2).padStart(10)} ${rest}`);
row("fountain 10k/mote, WebAssembly", best.mote, "ns each");
row("fountain 10k/mote, native SSE4", best.native, "ns each");
row("fountain 10k/Pixi", best.pixi, "ns each");
console.log();
const [speedup, slowdown] = [best.pixi / best.mote, best.mote / best.native];
const verdict = (holds: boolean) => (holds ? "ok" : "MISSED");
row("speed over Pixi's", speedup, `  >= 200   ${verdict(speedup >= 200)}`);
row("time over native SSE4's", slowdown, `  <= 2     ${verdict(slowdown <= 2)}`);
process.exitCode = speedup >= 200 && slowdown <= 2 ? 0 : 1;
