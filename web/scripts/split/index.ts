// Splits the linked module into a core, which every page loads, and parts that are loaded by need.
//
// What an effect plays with is known from the call graph and uses.ts. What it calls while it loads
// is found by loading the built-in scenes. Any other scene fetches such a part when it misses it.

import { mkdir, writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import type { Bytes } from "../../src/bytes.js";
import { path, run } from "../paths.js";
import { cluster, type Need } from "./cluster.js";
import { features, type Func, readLinkedModule } from "./linked-module.js";
import { moveStrings } from "./move-strings.js";
import { findNeeds, plainName } from "./needs.js";
import { orderFunctions } from "./order-functions.js";
import { Profiler } from "./profile.js";
import { toStreams } from "./to-streams.js";
import { generalKernel } from "./uses.js";
import { writeParts } from "./write-parts.js";

/** Sets of parts have a bit for each. */
export interface Split {
  /** The core is the first. */
  readonly parts: readonly Buffer[];
  /** The short name under which the core exports each function of the C API and the glue. */
  readonly exportNames: Record<string, string>;
  readonly partsOfUse: Record<string, number>;
  readonly partsOfEffect: Record<string, number>;
}

/** A function up to this size is copied into each part that calls it, where it is inlined. */
const inlineBytes = 16;

/** Plain scenes. What they call is loaded at once for any text. */
const plainTexts = [
  'canvas = { background = "#000080" }\n[[emitter]]\nburst = 1\nsize = 10',
  `[canvas]\nsize = [200, 100]\nbackground = "#102030"\n[[emitter]]\nname = "a"\nposition = [0, 9]
  rate = 50\nburst = 9\nlifetime = [1, 2.5]\nspeed = [100, 400]\nangle = -90\nspread = 12
  shape = { type = "circle", radius = 5 }\ngravity = [0, 400]\ndraw = "streak"\nblend = "add"
  color = ["gold", "red"]\nalpha_over_life = [1, 0]\ncolor_over_life = ["white", "#ff300000"]`,
];

const otherTexts = [
  '{ "emitter": [{ "burst": 1 }] }',
  '[[emitter]]\nrat = 1\nsize = -1\ncolor = "bleu"',
  "[[emitter]]\nrate = 0,2",
];

/** Each of these also gets one part with just what it needs, which compresses far better. */
const bundledUses = ["text", "checks"];

/** Passes that take seconds, and save the core half a percent. */
const thorough = ["--flatten", "--rereloop"];

/** How much the download of each kind of page counts. */
const useWeights: Partial<Record<string, number>> = { page: 100, game: 15, text: 5, checks: 5 };
const weights = { smallEffect: 15, effect: 3, text: 0.1, otherUse: 0.3 };

/** An effect that needs up to this many times the core's code can be played within 150 kB. */
const smallEffect = 1.3;

const bytesOf = (functions: Iterable<Func>) =>
  [...functions].reduce((sum, { bytes }) => sum + bytes, 0);

const isRequired = ({ name }: Func) => generalKernel(name) === name;

const union = (...sets: Iterable<Func>[]) => new Set(sets.flatMap((set) => [...set]));

async function optimise(text: string, part: number): Promise<{ file: string; text: string }> {
  const [source, file] = [path(`build/split/${part}.wat`), path(`build/split/${part}.wasm`)];
  await writeFile(source, text);
  // This inlines again the functions that were kept apart for the split.
  await run("wasm-opt", [
    ...features,
    "-tnh",
    "--low-memory-unused",
    ...(part === 0 ? thorough : []),
    "-Oz",
    "-Oz",
    source,
    "-o",
    file,
  ]);
  const ordered = orderFunctions(await run("wasm-dis", [...features, file]));
  await writeFile(source, ordered);
  await run("wasm-opt", [
    ...features,
    "--generate-stack-ir",
    "--optimize-stack-ir",
    source,
    "-o",
    file,
  ]);
  return { file, text: ordered };
}

/** `effects` are compiled. `texts` stand for the scenes that people write. */
export async function splitModule(
  linked: string,
  effects: Readonly<Record<string, Bytes>>,
  texts: readonly string[],
): Promise<Split> {
  await mkdir(path("build/split"), { recursive: true });
  const module = await readLinkedModule(linked);
  const { ofUse, allGates } = await findNeeds(module);
  const profiler = await Profiler.create(linked, module.functions);
  const usedBy = (uses: readonly string[]) =>
    union(...["page", ...uses].map((use) => ofUse.get(use) ?? []));

  const neededBy = (name: string, bytes: Bytes) => {
    const { uses, loading, playing } = profiler.play(bytes, 0.4);
    const needed = union(usedBy(uses), [...loading].filter(isRequired));
    const used = usedBy([...uses, "fields"]); // for the pointer
    const missed = [...playing]
      .filter(
        (func) => isRequired(func) && !used.has(func) && (allGates.has(func) || !needed.has(func)),
      )
      .map(plainName);
    if (missed.length === 0) return needed;
    throw new Error(`${name} uses ${uses.join()}, but also calls:\n${missed.join("\n")}`);
  };
  const ofEffect = new Map(
    Object.entries(effects).map(([name, bytes]) => [name, neededBy(name, bytes)]),
  );
  const plain = plainTexts.map((text) => profiler.read(text));
  const plainEffects = plain.flatMap(({ bytes }) => bytes ?? []);
  const loading = plainEffects.flatMap((bytes) => [...profiler.play(bytes, 0.1).loading]);
  ofUse.set("page", union(usedBy([]), loading.filter(isRequired)));
  // A function that is missed costs its whole part, so these two cover richer scenes as well.
  const beyond = (needed: ReadonlySet<Func> | undefined, called: Iterable<Func>) =>
    [...called].filter((func) => !needed?.has(func));
  const checks = Object.entries(effects).map(([name, bytes]) =>
    beyond(ofEffect.get(name), profiler.check(bytes)),
  );
  const readAndPlay = (text: string) => {
    const { bytes, called } = profiler.read(text);
    return { called, needed: bytes && neededBy(text, bytes) };
  };
  const written = texts.map(readAndPlay);
  const reading = written.map(({ called, needed }) => (needed ? beyond(needed, called) : []));
  ofUse.set("text", union(...plain.map(({ called }) => called), ...reading));
  ofUse.set("checks", union(...plainEffects.map((bytes) => profiler.check(bytes)), ...checks));
  const ofText = [...otherTexts.map(readAndPlay), ...written].map(({ called, needed }) =>
    union(usedBy(["text"]), called, needed ?? []),
  );

  const smallBytes = smallEffect * bytesOf(usedBy([]));
  const needs: Need[] = [
    ...Array.from(ofUse.keys(), (use) => ({
      functions: usedBy([use]),
      weight: useWeights[use] ?? weights.otherUse,
    })),
    ...Array.from(ofEffect.values(), (functions) => ({
      functions,
      weight: bytesOf(functions) < smallBytes ? weights.smallEffect : weights.effect,
    })),
    ...ofText.map((functions) => ({ functions, weight: weights.text })),
  ];
  const entries = new Set([
    ...module.table,
    ...Array.from(module.exports.values(), ({ id }) => id),
  ]);
  const placed = module.functions.filter(
    (func) => func.bytes > inlineBytes || entries.has(func.id) || allGates.has(func),
  );
  const clusters = cluster(placed, needs);
  const inCore = new Set(clusters[0]);
  const bundles = bundledUses.map((use) =>
    placed.filter((func) => ofUse.get(use)?.has(func) && !inCore.has(func) && isRequired(func)),
  );
  const parts = [...clusters, ...bundles];

  const long = [...module.exports.keys()].filter((name) => /^(mote|web)_/.test(name));
  const exportNames = Object.fromEntries(long.map((name, i) => [name, `$${i}`]));
  const queue = writeParts(module, parts, exportNames).entries();
  const optimised: { file: string; text: string }[] = [];
  const work = async () => {
    for (const [i, text] of queue) optimised[i] = await optimise(text, i);
  };
  await Promise.all(Array.from({ length: Number(process.env.MOTE_JOBS ?? cpus().length) }, work));
  const partsOf = (all: Map<string, ReadonlySet<Func>>) =>
    Object.fromEntries(
      Array.from(all, ([name, needed]) => [
        name,
        clusters.reduce((set, part, i) => set | (Number(part.some((f) => needed.has(f))) << i), 0),
      ]),
    );
  return {
    parts: (await moveStrings(optimised)).map(toStreams),
    exportNames,
    partsOfUse: {
      ...partsOf(ofUse),
      ...Object.fromEntries(bundledUses.map((use, i) => [use, 1 << (clusters.length + i)])),
    },
    partsOfEffect: partsOf(ofEffect),
  };
}
