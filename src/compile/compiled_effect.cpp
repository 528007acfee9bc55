#include "compile/compiled_effect.hpp"

#include <algorithm>
#include <utility>

#include "effect/driven_tables.hpp"
#include "effect/limits.hpp"

namespace mote::compile {
namespace {

using namespace feature;

ChangeParams compile_change(const Change& change, const Emitter& emitter, double step_rate) {
  const double unit = change_unit(change.of);
  const double shift = change.of == Quantity::angle ? whole_turns(emitter) : 0;
  ChangeParams params{.quantity = change.of,
                      .by = random_range(change.by, unit),
                      .curve = compile_curve(change.curve)};
  if (change.to) params.to = random_range({change.to->low - shift, change.to->high - shift}, unit);
  if (change.period) params.period = random_range(*change.period, step_rate);
  params.has_phase = params.period.width != 0;
  const auto index = static_cast<std::size_t>(&change - emitter.changes.data());
  if (const Animation* const period =
          emitter.drivers.find("change." + std::to_string(index) + ".period")) {
    params.has_phase =
        std::any_of(period->keys.begin(), period->keys.end(), [](const Keyframe& key) {
          return key.value[0].number != key.value[1].number ||
                 key.value[0].parameter != key.value[1].parameter;
        });
  }
  return params;
}

/// The passes that a change of this quantity needs.
FeatureMask change_features(Quantity quantity) {
  switch (quantity) {
    case Quantity::size:
    case Quantity::rotation:
      return kDetailedLooks;
    case Quantity::alpha:
      return kColorVariation | kDetailedLooks;
    case Quantity::speed:
    case Quantity::angle:
    case Quantity::velocity_x:
    case Quantity::velocity_y:
      return kVelocityOverLife | kStoredAim;
    case Quantity::radius:
      return kRevolution | kStoredAim;
    case Quantity::revolve:
      return kRevolution;
    case Quantity::linear_acceleration:
    case Quantity::damping:
      return kSpeedModifiers;
    case Quantity::radial_acceleration:
    case Quantity::tangential_acceleration:
      return kRadialAcceleration;
  }
  return 0;
}

void compile_lifetime(Range lifetime, double step_rate, EmitterParams& params) {
  if (lifetime.low == kEndless) return;
  // A world that steps faster than the file asks could take a lifetime past the largest age.
  const double longest = limits::kLifetimeSteps / step_rate;
  params.lifetime =
      random_range({std::min(lifetime.low, longest), std::min(lifetime.high, longest)}, step_rate);
  params.features |= kMortal | when(lifetime.high * step_rate < 32'000, kShortLived);
}

/// For a stored lifetime that has no bound.
void allow_any_lifetime(EmitterParams& params) {
  params.lifetime.width = static_cast<float>(limits::kLifetimeSteps);
  params.features &= ~kShortLived;
}

/// Whether the rotation of its instance would be visible in a particle's quad.
bool shows_instance_rotation(const Emitter& emitter, const EmitterParams& params,
                             double canvas_scale) {
  if (params.has(kAlignToVelocity) ||
      (params.looks.rotation.width >= 1 && params.looks.rotation.stored == 0))
    return false;
  const bool square =
      emitter.draw == DrawMode::square &&
      (emitter.size.high * canvas_scale > 2 || params.drivers.stores(&ParticleLayout::size));
  const StyleParams& style = params.style;
  if (style.draws_strips()) return false;
  return square || style.shape_image || style.erosion || !style.tumble.is_zero() ||
         params.looks.aspect != 1 || params.has(kSprite | kAspectCurve | kPivot);
}

/// Adds a column for each value that the emitter needs and cannot recompute from a seed.
ParticleLayout choose_layout(const EffectData& effect, const Emitter& emitter,
                             const EmitterParams& params, bool world_colliders) {
  bool is_child = false;
  bool stores_color = !params.emission.shape.mask.colors.empty() || params.drivers.writes_color;
  bool oriented = false;
  for (const Emitter& parent : effect.emitters) {
    for (const Spawn& spawn : parent.spawns) {
      if (spawn.emitter != emitter.name) continue;
      is_child = true;
      stores_color = stores_color || spawn.inherit_color.value > 0;
      oriented = oriented || spawn.orient != Orient::world;
    }
  }
  bool stores_size = params.has(kContacts) && effect.collisions->response == Response::merge;
  bool stores_mass = stores_size;
  stores_size = stores_size || params.drivers.stores(&ParticleLayout::size);
  stores_mass = stores_mass || params.drivers.stores(&ParticleLayout::mass);
  bool labelled = false;
  for (const PlacedParams& placed : params.emission.placed) {
    stores_color = stores_color || placed.has_color;
    stores_size = stores_size || placed.has_size;
    stores_mass = stores_mass || placed.has_mass;
    labelled = labelled || placed.has_label;
  }
  const bool collides = params.has(kContacts | kFluid | kFlock | kColliders) ||
                        (world_colliders && params.has(kWorldObjects));

  ParticleLayout layout;
  const auto add = [&](bool needed, std::size_t& column, std::size_t count) {
    if (needed) column = std::exchange(layout.columns, layout.columns + count);
  };
  layout.stored_count = params.drivers.columns.size();
  add(layout.stored_count > 0, layout.stored, layout.stored_count);
  add(is_child, layout.id, 1);
  add(stores_color, layout.color, 1);
  add(stores_size, layout.size, 1);
  add(stores_mass, layout.mass, 1);
  add(oriented, layout.heading, 2);
  const bool keeps_birth_transform =
      !params.has(kLocalSpace) && (is_child || !emitter.spawns.empty() ||
                                   params.has(kMotionOverLife | kRadialAcceleration | kDelayTimer));
  add(keeps_birth_transform || params.has(kShowsBirthRotation), layout.birth_rotation, 1);
  add(keeps_birth_transform, layout.birth_scale, 1);
  add(labelled, layout.label, 1);
  add(params.has(kTrail), layout.death, 2);
  add(params.has(kOriented) && !params.has(kCarried), layout.emitter_turn, 1);
  layout.first_dynamic = layout.columns;
  add(params.has(kOriented) && params.has(kCarried), layout.emitter_turn, 1);
  add(params.has(kCarried), layout.emitter_position, 2);
  add(params.has(kGoal), layout.goal, 2);
  add((is_child && params.has(kRadialAcceleration | kOrbit)) || params.has(kRevolution),
      layout.anchor, 2);
  add(params.has(kGravitation | kSprings), layout.acceleration, 2);
  add(params.has(kGravitation | kSteering) || collides, layout.mean_velocity, 2);
  add(params.has(kStoredAim), layout.aim, 1);
  add(params.change(Quantity::radius).has_value(), layout.radial_angle, 1);
  add(params.has(kRevolution), layout.revolution_velocity, 2);
  add(params.has(kAlignToVelocity), layout.rest_direction, 2);
  add(params.has(kStartVelocity), layout.start_velocity, 2);
  add(params.has(kFluid), layout.mean_density, 1);
  add(params.has(kFluid) && effect.fluid->viscosity > 0, layout.shear, 2);
  add(collides && params.has(on(Trigger::collision)), layout.contact, kContactColumns);
  add(collides && params.has(reports(Trigger::collision)), layout.contact_source, kSourceColumns);
  layout.trail_nodes = params.looks.trail.nodes;
  add(params.has(kTrail), layout.trail, 2 * layout.trail_nodes);
  layout.slots = group_floor(kBlockWords / layout.columns);
  return layout;
}

EmitterParams compile_emitter(const EffectData& effect, std::size_t index,
                              const Geometries& geometries, const CompileOptions& options) {
  const double step_rate = options.step_rate;
  const Emitter& emitter = effect.emitters[index];
  EmitterParams params{.index = index,
                       .dt = narrow(1 / step_rate),
                       .emission = compile_emission(effect, emitter, step_rate),
                       .motion = compile_motion(effect, index, geometries, step_rate),
                       .looks = compile_looks(effect, emitter, step_rate)};
  params.features = style_features(effect, emitter);
  if (params.has(kStyled)) params.style = compile_style(effect, emitter, step_rate);
  compile_lifetime(emitter.lifetime, step_rate, params);
  for (const Change& change : emitter.changes) {
    params.changes[static_cast<std::size_t>(change.of)] =
        compile_change(change, emitter, step_rate);
    params.features |= kChanges | change_features(change.of);
  }
  if (!emitter.drivers.empty() || emitter.path || emitter.goal || params.emission.shape.even) {
    params.features |= compile_drivers(effect, emitter, step_rate, params);
  }
  if (params.lifetime.stored != 0 && emitter.drivers.find("lifetime")->names_parameter()) {
    allow_any_lifetime(params);
  }
  params.features |= emission_features(emitter, params.emission) |
                     motion_features(effect, index, params.motion) |
                     look_features(emitter, params.looks) | matter_features(effect, index);
  if (params.has(kFluid)) fit_to_fluid(effect, emitter, params);
  if (shows_instance_rotation(emitter, params, effect.canvas.scale)) {
    params.features |= when(!params.has(kLocalSpace), kShowsBirthRotation) |
                       when(params.has(kOriented), kDetailedLooks);
  }
  merge_bounds_into_colliders(params.motion, params.features);
  params.motion.colliders.build_tree(false);
  params.layout = choose_layout(effect, emitter, params, options.world_colliders);
  params.other_layout = choose_layout(effect, emitter, params, !options.world_colliders);
  if (params.has(kColorVariation | kGeneralColor | kStyled) || params.layout.color != 0)
    return params;
  if (std::optional<RampCurve<4>> curve = compile_uniform_color(emitter, params.looks)) {
    params.looks.uniform_color = std::move(*curve);
    params.features |= kUniformColor;
  }
  return params;
}

/// An event that waits for a spawn's delay is a particle that stands still and is not drawn. So it
/// is paused, saved, reloaded and killed with its instance like any other.
EmitterParams compile_timer(const Emitter& parent, std::size_t spawn, SpawnParams release,
                            const CompiledEffect& compiled, const CompileOptions& options) {
  EffectData blank;
  blank.emitters.push_back({.space = parent.space,
                            .resolved_capacity = parent.spawns[spawn].resolved_capacity,
                            .priority = 1.0 * compiled.emitters[release.target].emission.priority,
                            .lifetime = {1, 1},
                            .ignore_level = true});
  EmitterParams timer = compile_emitter(blank, 0, {}, options);
  timer.index = compiled.emitters.size();
  timer.features |= kDelayTimer | on(Trigger::death);
  timer.lifetime.stored = kTimerDelay;
  allow_any_lifetime(timer);
  release.trigger = Trigger::death;
  timer.emission.spawns = {release};
  for (StoredIndex value = kTimerDelay; value <= kTimerCount; ++value) {
    timer.drivers.columns.push_back({std::to_string(value), value < kTimerColor});
  }
  timer.layout = timer.other_layout = choose_layout(blank, blank.emitters[0], timer, false);
  return timer;
}

void add_timers(const EffectData& effect, const CompileOptions& options, CompiledEffect& compiled) {
  for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
    const Emitter& emitter = effect.emitters[parent];
    for (std::size_t i = 0; i < emitter.spawns.size(); ++i) {
      if (!is_delayed(emitter, i)) continue;
      SpawnParams& spawn = compiled.emitters[parent].emission.spawns[i];
      EmitterParams timer = compile_timer(emitter, i, spawn, compiled, options);
      spawn.timer = timer.index;
      compiled.emitters.push_back(std::move(timer));
    }
  }
}

/// The estimated capacities cover the defaults and the variants, but not a game's own values.
void allow_for_parameters(CompiledEffect& compiled) {
  const auto by_parameters = [](const EmitterParams& params) {
    return params.drivers.by_parameters;
  };
  if (std::none_of(compiled.emitters.begin(), compiled.emitters.end(), by_parameters)) return;
  for (EmitterParams& params : compiled.emitters)
    params.emission.capacity = params.emission.driven_capacity;
}

/// Also tells each emitter where its rows begin.
void add_live_tables(const EffectData& effect, double step_rate, CompiledEffect& compiled) {
  LiveTables& live = compiled.live;
  for (EmitterParams& params : compiled.emitters) {
    EmissionParams& emission = params.emission;
    if (params.has(kLiveColliders)) {
      params.drivers.first_collider = live.collider_rows;
      live.collider_rows += params.motion.colliders.colliders.size() + 1;  // and a tree's root
    }
    if (!params.has(kLiveEmitter)) continue;
    live.emitters.emplace_back(effect.emitters[params.index], params.index, effect.parameters,
                               step_rate);
    params.drivers.first_spawn = live.spawn_rows;
    live.spawn_rows += emission.spawns.size();
    for (PathTable* path :
         {&emission.path.table, &emission.shape.path, &emission.goal.shape.path}) {
      if (!path->live_offset) continue;
      path->live_offset = live.path_rows;
      live.path_rows += path->nodes.size();
    }
  }
  const auto add = [&](const auto& entries, auto& tables) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!entries[i].drivers.empty())
        tables.emplace_back(entries[i], i, effect.parameters, step_rate);
    }
  };
  add(effect.fields, live.fields);
  add(effect.colliders, live.colliders);
}

/// Whether anything in it changes with the time since the instance began.
bool changes_over_time(const EffectData& effect) {
  const auto any = [](const auto& entries) {
    return std::any_of(entries.begin(), entries.end(), [](const auto& entry) {
      const std::vector<Animation>& animations = entry.drivers.animations;
      return std::any_of(animations.begin(), animations.end(),
                         [](const Animation& animation) { return animation.over.empty(); });
    });
  };
  return any(effect.emitters) || any(effect.fields) || any(effect.colliders) ||
         std::any_of(effect.emitters.begin(), effect.emitters.end(),
                     [](const Emitter& emitter) { return emitter.path.has_value(); });
}

/// A timer's name is made of those of the two emitters of its spawn.
std::vector<std::string> compiled_emitter_names(const EffectData& effect) {
  std::vector<std::string> names;
  names.reserve(effect.emitters.size());
  for (const Emitter& emitter : effect.emitters) names.push_back(emitter.name);
  for (const Emitter& emitter : effect.emitters) {
    for (std::size_t i = 0; i < emitter.spawns.size(); ++i) {
      if (!is_delayed(emitter, i)) continue;
      std::string name = emitter.name + '\0' + emitter.spawns[i].emitter;
      while (std::count(names.begin(), names.end(), name) > 0) name += '\0';
      names.push_back(name);
    }
  }
  return names;
}

std::int64_t distance_emission_steps(const EmissionParams& emission) {
  const ScheduleParams& schedule = emission.schedule;
  if (emission.rate_per_pixel == 0) return 0;
  if (schedule.duration == kNever || schedule.repeat != kNever) return kNever;
  return schedule.wait_steps + (schedule.delay + schedule.duration - 1) / kTicksPerStep + 1;
}

std::int64_t steady_after(const EffectData& effect, double step_rate) {
  constexpr double kMaxSeconds = 20;
  bool endless = false;
  double wait = 0;
  double lives = 0;  // of a chain of spawns through every emitter
  double longest = 0;
  for (const Emitter& e : effect.emitters) {
    const bool repeats = e.repeat != kEndless && e.cycles == kEndless;
    endless = endless || (e.rate > 0 && e.duration == kEndless) ||
              (repeats && (e.rate > 0 || e.burst.high > 0));
    wait = std::max(wait, e.delay + (repeats ? e.repeat : 0));
    for (const Spawn& spawn : e.spawns) lives += spawn.delay.high;
    if (e.spawns.empty()) {
      longest = std::max(longest, e.lifetime.high);
    } else {
      lives += e.lifetime.high;
    }
  }
  return endless && !changes_over_time(effect)
             ? round_to_int((wait + std::min(lives + longest, kMaxSeconds)) * step_rate)
             : kNever;
}

}  // namespace

void CompiledEffect::switch_layouts() {
  for (EmitterParams& params : emitters) std::swap(params.layout, params.other_layout);
}

std::vector<std::optional<std::size_t>> match_emitters(const EffectData& before,
                                                       const EffectData& after) {
  const std::vector<std::string> old_names = compiled_emitter_names(before);
  std::vector<std::optional<std::size_t>> matches;
  for (const std::string& name : compiled_emitter_names(after)) {
    const auto found = std::find(old_names.begin(), old_names.end(), name);
    matches.emplace_back();
    if (found != old_names.end())
      matches.back() = static_cast<std::size_t>(found - old_names.begin());
  }
  return matches;
}

CompiledEffect compile_effect(const EffectData& source, const CompileOptions& options) {
  const std::optional<EffectData> wide = widest_if_driven(source);
  const EffectData& effect = wide ? *wide : source;
  CompiledEffect compiled{.step_rate = options.step_rate,
                          .parameter_components = effect.parameters.size() * kParameterWidth,
                          .geometries = compile_geometries(effect),
                          .prewarm_steps = prewarm_steps(effect, options.step_rate),
                          .loop_steps = loop_steps(effect, options.step_rate),
                          .steady_after = steady_after(effect, options.step_rate)};
  compiled.emitters.reserve(effect.emitters.size());
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const EmitterParams& params =
        compiled.emitters.emplace_back(compile_emitter(effect, i, compiled.geometries, options));
    compiled.features |= params.features;
    compiled.distance_emission_steps =
        std::max(compiled.distance_emission_steps, distance_emission_steps(params.emission));
  }
  if (delayed_spawn_count(effect) > 0) add_timers(effect, options, compiled);
  if (wide) allow_for_parameters(compiled);
  if (wide || compiled.has(kLiveEmitter)) add_live_tables(effect, options.step_rate, compiled);
  for (const Field& field : effect.fields) {
    compiled.field_positions.push_back(narrow(field.position));
  }
  if (const std::optional<Gravitation>& table = effect.gravitation) {
    compiled.gravitation = {effect.gravitational_constant, table->softening, table->method,
                            table->accuracy};
  }
  if (effect.collisions) compiled.contacts = compile_contacts(effect);
  if (effect.fluid) compiled.fluid = compile_fluid(*effect.fluid);
  if (effect.flock) compiled.flock = compile_flock(*effect.flock);
  if (const std::optional<Links>& table = effect.links) {
    compiled.links = {table->distance, table->width, narrow(table->spring), pack_rgba(table->color),
                      table->fade};
  }
  return compiled;
}

}  // namespace mote::compile
