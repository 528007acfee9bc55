// The functions that only some effects call, by their names in C++.

/**
 * For each word of glue/uses.cpp, the functions that only an effect with that word enters. Those
 * that only they call follow them. A function belongs to the first word that matches it. "game" is
 * what a page's player never asks for.
 */
export const gates: Record<string, readonly RegExp[]> = {
  many: [/::gather_simple<|::write_batch<true/],
  images: [/render::with_images$/],
  parameters: [/binding::parse_color$/],
  drivers: [
    /store_at_birth|store_value|rate_piece/,
    /general_color|gather_stored|write_stored_quads/,
  ],
  live: [/sim::update_live\(mote::sim::EffectRuntime/],
  liveForces: [/integrate_driven_fall|::integrate<\w+, true, false, true>/],
  liveFields: [/add_(field|turbulence)<.*true>$/],
  paths: [/follow_emitter|place_goals|Steering::(steer|restore_velocities)$/],
  overLife: [/apply_motion_over_life/],
  radial: [/add_radial_accelerations$/],
  orbits: [/add_orbit_velocity/],
  localSpace: [/sim::N_WASM::apply_delta$/],
  fields: [/add_field<.*false>$|^mote_(add|set)_field$|WorldFields::(add|set)$/],
  turbulence: [/add_turbulence<false>/],
  killRadius: [/kill_near_field$/],
  bounds: [/::(apply_bounds|wrap_and_kill|undo_bounces)$/],
  colliders: [
    /collide_with_colliders|compile::compile_collider$|AabbTree::build_subtree/,
    /render::(draw_collider|draw_tiles|add_driven_collider)/,
  ],
  gravity: [
    /GravitySolver|interact::(Gravity|Tree)::|::(pair_tiles|bounding_box|walk_group|morton)\b/,
    /leapfrog_drift$/,
  ],
  contacts: [/ContactSolver|interact::(Contacts::|StackSolver|StackPass)|N_WASM::(un)?pack$/],
  fluid: [/FluidSolver|interact::(Fluid::|FluidPass)/],
  flock: [/FlockSolver|interact::(Flock::|FlockPass)/],
  links: [/SpringSolver|LinkDrawer::add|write_lines|compute_spring_accelerations|spring_energy/],
  matter: [/find_walls/],
  bodies: [
    /BodyGather|BlockRows|sim::.*::(apply_positions|kick)$/,
    /interact::(Grid::|CountingSort::|N_WASM::(scan|write_keys|radius_stats)$)/,
  ],
  spawns: [/sim::ParticleEvents::|<mote::sim::process_events$|mark_periodic_events$/],
  outlines: [/sample_(path|polygon)$/],
  locations: [/render::N_WASM::locate$|render::add_label$/],
  markers: [/render::add_markers$/],
  changes: [/::(apply_change|change_sizes)$/],
  poses: [/compute_poses<false>$/],
  trails: [
    /(count|write)_sections/,
    /keep_trail_pieces|remove_oldest_trail|add_dead_trail/,
    /::(extend_trails|pin_trails_to_bounces)$/,
  ],
  colorVariation: [/vary_color$/],
  styled: [/StyledQuads::|write_styled_|(add_styled_layers|copy_styled_parts)$/, /ShadedRenderer/],
  strips: [/StripBuilder::|orient_sections/],
  liquid: [/LiquidRenderer|draw_liquid/],
  arrows: [/add_arrows/],
  post: [/PostRenderer|Impl::post_renderer/],
  game: [
    /BatchList::cull|measure_extents|regroup_effect|WorldColliders::compile$|MeshBuilder::build/,
    /render::N_WASM::(write_mesh|cull)$|step_own_clock$|interpolate_transforms$/,
    /EffectSpaceScope::convert|LayerSorter::(select|filter|add)$|BirthSpace::load_transform$/,
    /::(tint_colors|sleep_unseen|set_frozen|signature_of|step_motion)$/,
  ],
};

/** The name of the general kernel that does a fast path's work until its part is loaded. */
export const generalKernel = (name: string) =>
  name
    .replace(/^void (.*::gather)_simple<.*/, "$1_general")
    .replace("::write_batch<true", "::write_batch<false");

/** A game has all the other uses from the start, since its calls can bring many of them about. */
export const onDemandInGames =
  /^(gravity|contacts|fluid|flock|links|matter|bodies|trails|styled|strips|liquid|arrows)$/;

/** Calls that are first made while an effect loads, when a missing part can still be fetched. */
export const loadingEntries =
  /^(mote_load_compiled|web_(load_trusted|uses|page_\w+)|mote::compile::compile_effect)$/;

// Functions that are called through pointers, and only by the reader or while an effect loads.
export const readerTargets =
  /toml::|utf8_reader|nlohmann::|mote::(binding|scene|image|text|files)::|blame_births/;
export const painters = /mote::painting::|mote::texture</;
export const loadingTargets = new RegExp(
  [readerTargets, painters, /__variant_detail::|mote::motefx::|__cxxabiv1|ValueChecker|RuleChecker/]
    .map(({ source }) => source)
    .join("|"),
);
