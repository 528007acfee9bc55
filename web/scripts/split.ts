// Splits the linked module into mote.wasm, which every page loads, and mote-extras.wasm, which is
// loaded for the scenes that call into it.

import { readFile, writeFile } from "node:fs/promises";
import { compactLinkage } from "./compact-linkage.js";
import { moveStrings } from "./move-strings.js";
import { orderFunctions } from "./order-functions.js";
import { path, run, wasmFile } from "./paths.js";
import { profile } from "./profile.js";

/** The functions that go into the extras, by name. Those that only they call follow them. */
const extras = [
  // Reading and compiling. A call to one that is missing makes src/load.ts load them and read the
  // scene again.
  /nlohmann::|mote::scene::.*([jJ]son|[cC]sv|[aA]tlas|TreeBuilder|ParticleReader|ImageFiles)/,
  /^mote::image::|mote::text::Font::|mote::painting::/,
  /mote::scene::.*(parse_particles|read_particles|_palette)/,
  /^mote::draw_(color_map|shape_likeness)$/,
  /^mote::(Track::|widest$|components_of$|find_key_at$|drivable_paths$|warn_of_unused_drivers$)/,
  /DriverChecker::check_(table|variant|parameter)$|outline_error$/,
  /Binder::bind_keyframes$|ValueReader::read_(parameter|curve_table)$/,
  /mote::compile::(compile_(timer|path|collider|geometry)|triangulate|trace_path)$/,
  /DriverCompiler::(track_of|add_value|store_angle)$|LiveKeys::/,
  /mote::compile::(fit_to_fluid|compile_contacts|compile_endless_trail|may_stack)$/,
  // Explaining mistakes.
  /^mote::(closest_match|suggestion|scene::explain|binding::(describe|find_tables_with_key))/,
  /toml::.*parser::parse_(date|time)/,
  // What only some scenes use as they play. needs_extras() in glue/exports.cpp must cover it.
  /mote::interact::|(Gravity|Contact|Spring)Solver|BodyGather|BlockRows/,
  /mote::sim::.*::(apply_positions|kick)$/,
  /HitSearch|ContinuousMove|find_first_hit|cast_moving|(collide_with|slide_along)_colliders/,
  /TrailPaths|SectionWriter|trail_heads|(count|write)_sections|plan_trails/,
  /apply_motion_over_life|mote::sim::.*Motion::carry/,
  /mote::render::(with_images|pack_rects|blit_with_border|AtlasBuilder::(add|allocate))$/,
  /EmitterPath::|update_live$|follow_emitter|store_at_birth|store_value|rate_piece|steer/,
  /(Fluid|Flock)Solver|StepGather|WallSearch|find_walls|scatter_motion|restore_gas_energy/,
  /LiquidRenderer|draw_liquid|add_arrows|LinkDrawer::add|keep_trail_pieces|remove_oldest_trail/,
  /add_(field|turbulence)<.*true>$|sim::N_WASM::apply_delta$|kill_near_field$/,
  /add_dead_trail|grow_sizes|eased_lanes|evaluate_general|^mote::eased$|unknown_parameter_error$/,
  /LiveUpdater::|add_orbit_velocity|vary_color$/,
  /place_goals|sample_(path|polygon)$|general_color|gather_stored|write_stored_quads/,
  /integrate_driven_fall|::integrate<\w+\\2c\\20true\\2c\\20false\\2c\\20true>/,
  /StyledQuads::|StripBuilder::|write_styled_|write_details|finish_trail_details|orient_sections/,
  /render::(draw_collider|draw_tiles|add_driven_collider|N_WASM::write_lines)|AabbTree::build_subtree/,
  /DrawList::Impl::(add_styled_layers|copy_styled_parts)$/,
  /ShadedRenderer|PostRenderer|BloomPlan|draw_shaded|Impl::post_renderer/,
  // What only a game can ask for.
  /BatchList::cull|measure_extents|regroup_effect|WorldColliders::compile$/,
  /EffectSpaceScope::convert|LayerSorter::(select|filter)$/,
];

/** A function's qualified name, without the escapes of the listing and without its parameters. */
const plainName = (name: string) =>
  name
    .replaceAll("\\28anonymous\\20namespace\\29::", "")
    .replace(/<&\\28.*\\29\\29/, "<")
    .split("\\28")[0] ?? "";

/**
 * Constructors and destructors stay, since every world has the solvers' empty objects. A function
 * of the standard library may have been merged with its twin for another type.
 */
const isSpecial = (name: string) => /::~|\b(\w+)::\1\\28/.test(name) || /^std::/.test(name);

/** In expressions. A smaller function may have been merged with its twin of another name. */
const minSize = 25;

const features = [
  "simd",
  "bulk-memory",
  "sign-ext",
  "nontrapping-float-to-int",
  "exception-handling",
  "mutable-globals",
  "reference-types",
].map((name) => `--enable-${name}`);

const listing = (pass: string) => run("wasm-opt", ["--all-features", "--quiet", pass, wasmFile]);

/** The entries of the code that runs only while src/load.ts can still fetch the extras. */
const loading = [
  /^mote::(web::(read|needs_extras)|make_effect|compile::compile_effect)\\28/,
  /mote::web::read\\28|__variant_detail::|toml::|nlohmann::/,
  /mote::(binding|scene|image|text|files)::|ValueChecker|RuleChecker/,
];

interface CallGraph {
  readonly callees: ReadonlyMap<string, readonly string[]>;
  /** The functions that are exported, or that a pointer may call. */
  readonly roots: readonly string[];
}

async function readCallGraph(): Promise<CallGraph> {
  const graph = await listing("--print-call-graph");
  const callees = new Map<string, string[]>();
  for (const [, caller = "", callee = ""] of graph.matchAll(/^ +"(\S+)" -> "(\S+)";/gm)) {
    callees.set(caller, [...(callees.get(caller) ?? []), callee]);
  }
  const roots = graph.matchAll(/^ +"(\S+)" \[style="filled(, rounded"|", fillcolor="gray")/gm);
  return { callees, roots: [...roots].map(([, name = ""]) => name) };
}

/** The functions that the roots reach, but not through one that is `cut`. */
function reachable({ callees, roots }: CallGraph, cut: (name: string) => boolean): Set<string> {
  const reached = new Set(roots.filter((name) => !cut(name)));
  for (const caller of reached) {
    for (const callee of callees.get(caller) ?? []) if (!cut(callee)) reached.add(callee);
  }
  return reached;
}

/** A small function's name counts only if it calls another of these, as its twin then does too. */
function findLoading(functions: readonly { name: string; size: number }[], graph: CallGraph) {
  const named = functions.filter(({ name }) => loading.some((pattern) => pattern.test(name)));
  const found = new Set<string>();
  for (let before = -1; before < found.size; ) {
    before = found.size;
    for (const { name, size } of named) {
      const callees = graph.callees.get(name) ?? [];
      if (size >= minSize || callees.some((callee) => found.has(callee))) found.add(name);
    }
  }
  return found;
}

/** `scenes` are texts. The first module has what the plain ones among them need to load. */
export async function splitModule(
  scenes: readonly string[],
  primary: string,
  secondary: string,
): Promise<void> {
  const functions = [...(await listing("--nm")).matchAll(/^ +(\S+) : (\d+)$/gm)].map(
    ([, name = "", size]) => ({ name, size: Number(size) }),
  );
  const chosen = new Set(
    functions
      .filter(({ name, size }) => size >= minSize && !isSpecial(name))
      .map(({ name }) => name)
      .filter((name) => extras.some((pattern) => pattern.test(plainName(name)))),
  );
  const graph = await readCallGraph();
 const loadsOnly = findLoading(functions, graph);
 const playing = reachable(graph, (name) => chosen.has(name) || loadsOnly.has(name));
  const plain = (await profile(scenes)).filter(
    (called) => !functions.some(({ name }, index) => called[index] && chosen.has(name)),
  );
  if (plain.length === 0) throw new Error("every built-in scene needs the extras");
  const unused = new Set(
    functions
      .filter(({ name }, index) => !playing.has(name) && !plain.some((called) => called[index]))
.map(({ name }) => name),
  );
  const kept = reachable(graph, (name) => chosen.has(name) || unused.has(name));
  const names = functions.map(({ name }) => name).filter((name) => !kept.has(name));
  const list = path("build/extras.txt");
  await writeFile(list, names.join("\n"));
  const outputs = ["-o1", primary, "-o2", secondary];
  await run("wasm-split", ["--all-features", `--split-funcs=@${list}`, ...outputs, wasmFile]);
  // This inlines again the functions that were kept apart for the split.
  for (const file of [primary, secondary])
    await run("wasm-opt", [...features, "-Oz", "--traps-never-happen", file, "-o", file]);
  const ordered = orderFunctions(await run("wasm-dis", [...features, primary]));
  const extrasModule = await WebAssembly.compile(new Uint8Array(await readFile(secondary)));
  const text = path("build/mote.wat");
  await writeFile(text, compactLinkage(ordered, extrasModule));
  await run("wasm-as", [...features, text, "-o", primary]);
  await moveStrings(primary, secondary);
}
