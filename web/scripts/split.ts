// Splits the linked module into mote.wasm, which every page loads, and mote-extras.wasm, which is
// loaded for the scenes that call into it.

import { writeFile } from "node:fs/promises";
import { path, run, wasmFile } from "./paths.js";

/** The functions that go into the extras, by name. */
const extras = [
  // Readers. A call to one that is missing makes src/load.ts load them and read the scene again.
  /nlohmann::|mote::scene::.*([jJ]son|[cC]sv|[aA]tlas|TreeBuilder|ParticleReader|ImageFiles)/,
  /^mote::image::|mote::text::Font::|draw_smoke/,
  // What only some scenes use as they play. needs_extras() in glue/exports.cpp must cover it.
  /mote::interact::|(Gravity|Contact|Spring)Solver|BodyGather|BlockRows/,
  /mote::sim::.*::(apply_positions|kick)$/,
  /HitSearch|ContinuousMove|find_first_hit|cast_moving|(collide_with|slide_along)_colliders/,
  /compile_collider$/,
  /TrailPaths|SectionWriter|trail_heads|(count|write)_sections|plan_trails/,
  /apply_motion_over_life|mote::sim::.*Motion::carry/,
  /mote::render::(with_images|pack_rects|blit_with_border|AtlasBuilder::(add|allocate))$/,
  /mote::(Track::|widest$|components_of$|find_key_at$|drivable_paths$)/,
  /EmitterPath::|update_live$|follow_emitter|store_at_birth|store_value|rate_piece|steer/,
  // What only a game can ask for.
  /measure_extents|regroup_effect/,
];

/** A function's qualified name, without the escapes of the listing and without its parameters. */
const plainName = (name: string) =>
  name.replaceAll("\\28anonymous\\20namespace\\29::", "").split("\\28")[0] ?? "";

/** Constructors and destructors stay, since every world has the solvers' empty objects. */
const isSpecial = (name: string) => /::~|\b(\w+)::\1\\28/.test(name);

/** In expressions. A smaller function may have been merged with its twin of another name. */
const minSize = 25;

export async function splitModule(primary: string, secondary: string): Promise<void> {
  const listing = await run("wasm-opt", ["--all-features", "--quiet", "--nm", wasmFile]);
  const names = [...listing.matchAll(/^ +(\S+) : (\d+)$/gm)]
    .filter(([, , size]) => Number(size) >= minSize)
    .map(([, name = ""]) => name)
    .filter((name) => !isSpecial(name) && extras.some((pattern) => pattern.test(plainName(name))));
  const list = path("build/extras.txt");
  await writeFile(list, names.join("\n"));
  const outputs = ["-o1", primary, "-o2", secondary];
  await run("wasm-split", ["--all-features", `--split-funcs=@${list}`, ...outputs, wasmFile]);
}
