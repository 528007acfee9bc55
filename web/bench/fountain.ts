// A fountain of 10,000 in Node, against Pixi's emitter and native SSE4.

import type * as Mote from "mote-particles/world";
import { native, path, run } from "../scripts/paths.js";
import { row, target } from "./report.js";
import { fountain } from "./workload.js";

const particles = 10_000;
const rounds = 4;
const batchesInRound = 3;
const batchSeconds = 0.15;
const warmUpFrames = 300;

/** Does one frame's work, and gives the number of particles. */
type Frame = () => number;

/** The workload of bench/fountain.cpp: a step and the draw list, through the package. */
async function moteFountain(): Promise<Frame> {
  const { loadEffect, World } = (await import(path("dist/world.js"))) as typeof Mote;
  const effect = await loadEffect({ text: fountain(particles) });
  const world = new World();
  world.play(effect);
  return () => {
    world.step();
    return world.collect().quads.length / 24;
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

export async function benchFountain(): Promise<void> {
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
  row("fountain 10k/mote, WebAssembly", best.mote, "ns each");
  row("fountain 10k/mote, native SSE4", best.native, "ns each");
  row("fountain 10k/Pixi", best.pixi, "ns each");
  target("speed over Pixi's", best.pixi / best.mote, ">=", 200);
  target("time over native SSE4's", best.mote / best.native, "<=", 2);
}
