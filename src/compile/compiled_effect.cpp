#include "compile/compiled_effect.hpp"

#include <algorithm>
#include <utility>

#include "effect/limits.hpp"

namespace mote::compile {
namespace {

using namespace feature;

ChangeParams compile_change(const Change& change, const Emitter& emitter, double step_rate) {
  const bool is_angle = change.of == Quantity::rotation || change.of == Quantity::angle ||
                        change.of == Quantity::revolve;
  const double unit = is_angle ? kTurnsPerDegree : 1;
  const double shift = change.of == Quantity::angle ? whole_turns(emitter) : 0;
  ChangeParams params{.quantity = change.of,
                      .by = random_range(change.by, unit),
                      .curve = compile_curve(change.curve)};
  if (change.to) params.to = random_range({change.to->low - shift, change.to->high - shift}, unit);
  if (change.period) params.period = random_range(*change.period, step_rate);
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

/// Whether the rotation of its instance would be visible in a particle's quad.
bool shows_instance_rotation(const Emitter& emitter, const EmitterParams& params) {
  if (params.has(kAlignToVelocity) || params.looks.rotation.width >= 1) return false;
  const bool square = emitter.draw == DrawMode::square && emitter.size.high > 2;
  return square || params.looks.aspect != 1 || params.has(kSprite | kAspectCurve | kPivot);
}

/// Adds a column for each value that the emitter needs and cannot recompute from a seed.
ParticleLayout choose_layout(const EffectData& effect, const Emitter& emitter,
                             const EmitterParams& params, bool world_colliders) {
  bool is_child = false;
  bool stores_color = !params.emission.shape.mask.colors.empty();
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
  bool labelled = false;
  for (const PlacedParams& placed : params.emission.placed) {
    stores_color = stores_color || placed.has_color;
    stores_size = stores_size || placed.has_size;
    stores_mass = stores_mass || placed.has_mass;
    labelled = labelled || placed.has_label;
  }
  const bool collides =
      params.has(kContacts | kColliders) || (world_colliders && params.has(kWorldObjects));

  ParticleLayout layout;
  const auto add = [&](bool needed, std::size_t& column, std::size_t count) {
    if (needed) column = std::exchange(layout.columns, layout.columns + count);
  };
  add(is_child, layout.id, 1);
  add(stores_color, layout.color, 1);
  add(stores_size, layout.size, 1);
  add(stores_mass, layout.mass, 1);
  add(oriented, layout.heading, 2);
  const bool keeps_birth_transform =
      !params.has(kLocalSpace) &&
      (is_child || !emitter.spawns.empty() || params.has(kMotionOverLife | kRadialAcceleration));
  add(keeps_birth_transform || params.has(kShowsBirthRotation), layout.birth_rotation, 1);
  add(keeps_birth_transform, layout.birth_scale, 1);
  add(labelled, layout.label, 1);
  add(params.has(kTrail), layout.death, 2);
  layout.first_dynamic = layout.columns;
  add((is_child && params.has(kRadialAcceleration | kOrbit)) || params.has(kRevolution),
      layout.anchor, 2);
  add(params.has(kGravitation | kSprings), layout.acceleration, 2);
  add(params.has(kGravitation) || collides, layout.mean_velocity, 2);
  add(params.has(kStoredAim), layout.aim, 1);
  add(params.change(Quantity::radius).has_value(), layout.radial_angle, 1);
  add(params.has(kRevolution), layout.revolution_velocity, 2);
  add(params.has(kAlignToVelocity), layout.rest_direction, 2);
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
  EmitterParams params{.dt = narrow(1 / step_rate),
                       .emission = compile_emission(effect, emitter, step_rate),
                       .motion = compile_motion(effect, index, geometries, step_rate),
                       .looks = compile_looks(effect, emitter, step_rate)};
  params.features = emission_features(emitter, params.emission) |
                    motion_features(effect, index, params.motion) |
                    look_features(emitter, params.looks);
  compile_lifetime(emitter.lifetime, step_rate, params);
  for (const Change& change : emitter.changes) {
    params.changes[static_cast<std::size_t>(change.of)] =
        compile_change(change, emitter, step_rate);
    params.features |= kChanges | change_features(change.of);
  }
  params.features |= when(!params.has(kLocalSpace) && shows_instance_rotation(emitter, params),
                          kShowsBirthRotation);
  merge_bounds_into_colliders(params.motion, params.features);
  params.motion.colliders.build_tree(false);
  params.layout = choose_layout(effect, emitter, params, options.world_colliders);
  params.other_layout = choose_layout(effect, emitter, params, !options.world_colliders);
  if (params.has(kColorVariation) || params.layout.color != 0) return params;
  if (std::optional<RampCurve<4>> curve = compile_uniform_color(emitter, params.looks)) {
    params.looks.uniform_color = std::move(*curve);
    params.features |= kUniformColor;
  }
  return params;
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
    if (e.spawns.empty()) {
      longest = std::max(longest, e.lifetime.high);
    } else {
      lives += e.lifetime.high;
    }
  }
  return endless ? round_to_int((wait + std::min(lives + longest, kMaxSeconds)) * step_rate)
                 : kNever;
}

}  // namespace

void CompiledEffect::switch_layouts() {
  for (EmitterParams& params : emitters) std::swap(params.layout, params.other_layout);
}

CompiledEffect compile_effect(const EffectData& effect, const CompileOptions& options) {
  CompiledEffect compiled{.geometries = compile_geometries(effect),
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
  for (const Field& field : effect.fields) {
    compiled.field_positions.push_back(narrow(field.position));
  }
  if (const std::optional<Gravitation>& table = effect.gravitation) {
    compiled.gravitation = {effect.gravitational_constant, table->softening, table->method,
                            table->accuracy};
  }
  if (const std::optional<Collisions>& table = effect.collisions) {
    compiled.contacts = {table->response == Response::merge, narrow(table->restitution)};
  }
  if (const std::optional<Links>& table = effect.links) {
    compiled.links = {table->distance, table->width, narrow(table->spring), pack_rgba(table->color),
                      table->fade};
  }
  return compiled;
}

}  // namespace mote::compile
