#include "compile/matter_params.hpp"

#include <algorithm>

namespace mote::compile {
namespace {

// Smaller drops would look like edge throughout.
constexpr double kMinDropSpacings = 4. / 3;

bool has_field(const EffectData& effect, std::size_t emitter, bool only_wind) {
  return std::any_of(effect.fields.begin(), effect.fields.end(), [&](const Field& field) {
    return meets(field, effect, emitter) && (!only_wind || field.type == FieldType::wind);
  });
}

bool loses_energy(const EffectData& effect, std::size_t index) {
  const Emitter& emitter = effect.emitters[index];
  const auto absorbs = [&](const Collider& collider) {
    return meets(collider, effect, index) && !collider.kill &&
           (collider.restitution != 1 || collider.friction > 0 || !collider.drivers.empty());
  };
  return emitter.drag != 1 || emitter.damping.high > 0 || emitter.max_speed != kEndless ||
         emitter.drivers.find("drag") != nullptr || has_field(effect, index, true) ||
         std::any_of(effect.colliders.begin(), effect.colliders.end(), absorbs) ||
         (applies_to(effect.bounds, effect, index) && effect.bounds->edge == Edge::bounce &&
          effect.bounds->restitution != 1);
}

bool is_pressed(const EffectData& effect, std::size_t index) {
  const Emitter& emitter = effect.emitters[index];
  return emitter.gravity.x != 0 || emitter.gravity.y != 0 ||
         emitter.drivers.find("gravity") != nullptr || emitter.radial_acceleration.low < 0 ||
         has_field(effect, index, false);
}

template <class Test>
bool any_disc(const EffectData& effect, Test test) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (applies_to(effect.collisions, effect, i) && test(effect, i)) return true;
  }
  return false;
}

/// Bodies that move by leapfrog cannot repeat their step.
bool may_stack(const EffectData& effect) {
  const Collisions& table = *effect.collisions;
  const auto gravitates = [](const EffectData& data, std::size_t i) {
    return applies_to(data.gravitation, data, i);
  };
  return table.response == Response::bounce && !any_disc(effect, gravitates) &&
         (table.restitution < 1 || table.friction > 0 || any_disc(effect, is_pressed));
}

}  // namespace

FeatureMask matter_features(const EffectData& effect, std::size_t emitter) {
  using namespace feature;
  const bool shows_acceleration = effect.emitters[emitter].arrows == Arrows::acceleration &&
                                  !applies_to(effect.gravitation, effect, emitter);
  return when(applies_to(effect.fluid, effect, emitter), kFluid | kStartVelocity) |
         when(applies_to(effect.flock, effect, emitter), kFlock) |
         when(applies_to(effect.collisions, effect, emitter) && may_stack(effect),
              kStacks | kStartVelocity) |
         when(shows_acceleration, kStartVelocity);
}

void fit_to_fluid(const EffectData& effect, const Emitter& emitter, EmitterParams& params) {
  const double spacing = effect.fluid->spacing;
  MotionParams& motion = params.motion;
  if (!emitter.collision_size) {
    motion.collision_size = motion.max_collision_size = narrow(spacing);
  }
  const double least = spacing * kMinDropSpacings;
  RandomRange& size = params.looks.size;
  if (emitter.draw != DrawMode::liquid || size.stored != 0 || emitter.size.high >= least) return;
  size.low = narrow(least) - size.width;
}

ContactParams compile_contacts(const EffectData& effect) {
  const Collisions& table = *effect.collisions;
  return {table.response == Response::merge, narrow(table.restitution), narrow(table.friction),
          static_cast<int>(table.substeps),
          table.restitution == 1 && table.friction == 0 && !any_disc(effect, loses_energy)};
}

FluidParams compile_fluid(const Fluid& fluid) {
  return {fluid.spacing, narrow(fluid.viscosity), narrow(fluid.cohesion),
          static_cast<int>(fluid.substeps)};
}

FlockParams compile_flock(const Flock& flock) {
  return {flock.radius, flock.speed, narrow(flock.separation), narrow(flock.alignment),
          narrow(flock.cohesion)};
}

}  // namespace mote::compile
