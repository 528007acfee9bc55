// Finds out which functions of the linked module a scene calls.

import { readFile } from "node:fs/promises";
import type { Bytes } from "../../src/bytes.js";
import { Engine, type Imports } from "../../src/engine/engine.js";
import { Playback } from "../../src/page/playback.js";
import { read } from "../../src/reader/read.js";
import { SceneFiles } from "../../src/reader/scene-files.js";
import { Effect } from "../../src/world/effect.js";
import { path, run } from "../paths.js";
import { features, type Func } from "./linked-module.js";

export interface PageProfile {
  readonly uses: readonly string[];
  /** Up to the first picture. */
  readonly loading: ReadonlySet<Func>;
  /** Those, and what it calls as it is played, drawn and touched. */
  readonly playing: ReadonlySet<Func>;
}

const pageBytes = 65536;

/** A GL that draws nothing, and finds nothing wrong. */
function idleGl({ heap }: Engine): Imports {
  const [viewport, maxTextureSize, framebufferComplete] = [0x0ba2, 0x0d33, 0x8cd5];
  const answers: Partial<Record<number, number[]>> = {
    [viewport]: [0, 0, 1000, 1000],
    [maxTextureSize]: [16384],
  };
  return {
    CheckFramebufferStatus: () => framebufferComplete,
    GetIntegerv: (what, to) => heap.setInts(to, answers[what] ?? [0]),
    GetProgramiv: (_program, _what, to) => heap.setInts(to, [1]),
  };
}

export class Profiler {
  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly functions: readonly Func[],
  ) {}

  static async create(linked: string, functions: readonly Func[]): Promise<Profiler> {
    const file = path("build/split/instrumented.wasm");
    await run("wasm-split", [...features, "--instrument", linked, "-o", file]);
    return new Profiler(await WebAssembly.compile(new Uint8Array(await readFile(file))), functions);
  }

  /** The text may be invalid, but must name no file. */
  read(text: string): { bytes: Bytes | undefined; called: Set<Func> } {
    const engine = new Engine([this.module]);
    const source = { name: "scene", text };
    const { bytes } = read(engine, source, new SceneFiles(source));
    return { bytes, called: this.called(engine) };
  }

  /** What it takes to check a compiled effect. */
  check(bytes: Bytes): Set<Func> {
    const engine = new Engine([this.module]);
    engine.wasm.mote_load_compiled(engine.heap.copy(bytes), bytes.length, 0);
    return this.called(engine);
  }

  play(bytes: Bytes, seconds: number): PageProfile {
    const engine = new Engine([this.module]);
    const effect = new Effect(engine, bytes);
    const playback = new Playback(engine, effect, { loop: true });
    const loading = this.called(engine);
    // The largest scenes take a thousand times as long for a step.
    const step = effect.capacity > 20_000 ? 1 / 240 : seconds / 4;
    const at = { x: 9, y: 9 };
    const touches = [
      () => playback.setForce("repel", at),
      () => playback.burst(at, "", 1),
      () => playback.setVariant(effect.variants[0] ?? ""),
      () => playback.moveTo(at, false),
    ];
    touches.forEach((touch, i) => {
      touch();
      playback.shoot((i + 1) * step, effect.canvas, true, idleGl);
      playback.keepGoing((i + 1) * step);
    });
    playback.hash();
    playback.destroy();
    return { uses: effect.uses, loading, playing: this.called(engine) };
  }

  private called({ wasm }: Engine): Set<Func> {
    const address = wasm.malloc(pageBytes);
    const write = Reflect.get(wasm, "__write_profile") as (to: number, capacity: number) => number;
    // A hash of the module comes first, and then the time of each function's first call.
    const times = new Uint32Array(
      wasm.memory.buffer,
      address + 8,
      write(address, pageBytes) / 4 - 2,
    );
    return new Set(this.functions.filter((_, i) => times[i]));
  }
}
