#include "compile/motion_params.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "base/random.hpp"
#include "compile/emission_params.hpp"
#include "effect/field_types.hpp"

namespace mote::compile {
namespace {

// Makes the root mean square of the curl noise 1.
constexpr double kTurbulenceGain = 1.383;

double max_collision_size(const EffectData& effect, const Emitter& emitter) {
  for (const char* key : {"collision_size", "size", "size_over_life"}) {
    if (emitter.drivers.find(key) != nullptr) return kEndless;
  }
  if (emitter.collision_size) return *emitter.collision_size;
  if (effect.collisions || !emitter.changes.empty() || !emitter.particles.empty()) return kEndless;
  return emitter.size.high * max_of(emitter.size_over_life) * 1.001;
}

/// The field's strength times the constant factors of its force law.
double scaled_strength(const Field& field, double gravitational_constant, double step_rate) {
  const double strength = field_strength(field);
  switch (field.type) {
    case FieldType::point:
      return gravitational_constant * field.mass;
    case FieldType::vortex:
      return strength * 2 * field.radius;
    case FieldType::wind:
      return std::clamp(strength, 0.0, step_rate);  // more would overshoot in one step
    case FieldType::turbulence:
      return strength * kTurbulenceGain;
    default:
      return strength;
  }
}

}  // namespace

FieldParams compile_field(const Field& field, double gravitational_constant, std::uint32_t index,
                          double step_rate) {
  const FieldTypeInfo& type = field_type_info(field.type);
  const double radius = type.uses(field_key::kSoftening) ? field.softening
                        : type.uses(field_key::kRadius)  ? field.radius
                                                         : 0;
  return {.type = field.type,
          .index = index,
          .position = narrow(field.position),
          .velocity = narrow(field.velocity),
          .strength = narrow(scaled_strength(field, gravitational_constant, step_rate)),
          .radius_squared = narrow(radius * radius),
          .inverse_scale = type.uses(field_key::kScale) ? narrow(1 / field.scale) : 0,
          .kill_radius_squared = narrow(field.kill_radius * field.kill_radius),
          .inverse_range_squared = static_cast<float>(1 / (field.range * field.range)),
          .mask = static_cast<std::uint32_t>(field.mask),
          .min_age = field.delay > 0 ? narrow(field.delay * step_rate + 1) : 0,
          .noise_phase_per_step =
              static_cast<std::uint32_t>(round_to_int(field.speed / step_rate * 0x1p24)),
          .noise_salt = mix(index + 1)};
}

// In a loop, a whole number of noise patterns fit each round.
FieldParams compile_effect_field(const EffectData& effect, const Field& field, std::uint32_t index,
                                 double step_rate) {
  FieldParams params = compile_field(field, effect.gravitational_constant, index, step_rate);
  if (const std::int64_t steps = loop_steps(effect, step_rate); steps > 0) {
    const auto patterns = std::min<std::int64_t>(round_to_int(field.speed * effect.loop), 256);
    params.noise_patterns = static_cast<std::uint32_t>(patterns);
    params.noise_phase_per_step = static_cast<std::uint32_t>((patterns << 24) / steps);
  }
  params.driven = !field.drivers.empty();
  return params;
}

ForceParams compile_forces(const Emitter& emitter, double step_rate) {
  const double log_drag = portable_log(std::max(emitter.drag, 1e-300)) * 60 / step_rate;
  return {.gravity = narrow(emitter.gravity),
          .drag_factor = narrow(portable_exp(log_drag)),
          .log2_drag_factor = narrow(log_drag * std::numbers::log2e),
          .radial = random_range(emitter.radial_acceleration),
          .tangential = random_range(emitter.tangential_acceleration),
          .linear = random_range(emitter.linear_acceleration),
          .damping = random_range(emitter.damping),
          .revolve = random_range(emitter.revolve, kTurnsPerDegree),
          .max_speed = narrow(std::min<double>(emitter.max_speed, 2 * kMaxSpeed))};
}

MotionParams compile_motion(const EffectData& effect, std::size_t emitter,
                            const Geometries& geometries, double step_rate) {
  const Emitter& source = effect.emitters[emitter];
  MotionParams motion{compile_forces(source, step_rate)};
  motion.mass = random_range(source.mass);
  motion.speed_curve = compile_curve(source.speed_over_life);
  motion.collision_size = narrow(source.collision_size.value_or(-1));
  motion.max_collision_size = narrow(max_collision_size(effect, source));
  motion.mask = static_cast<std::uint32_t>(source.mask);
  for (std::uint32_t i = 0; i < effect.fields.size(); ++i) {
    if (meets(effect.fields[i], effect, emitter)) {
      motion.fields.push_back(compile_effect_field(effect, effect.fields[i], i, step_rate));
    }
  }
  for (std::size_t i = 0; i < effect.colliders.size(); ++i) {
    if (!meets(effect.colliders[i], effect, emitter)) continue;
    ColliderParams collider = compile_collider(effect.colliders[i], geometries[i].get());
    collider.number = static_cast<float>(i + 1);
    collider.loose = !effect.colliders[i].drivers.empty();
    motion.colliders.colliders.push_back(collider);
  }
  if (effect.bounds) {
    const Pair size = effect.bounds->size.value_or(effect.canvas.extent());
    motion.bounds = {narrow(Pair{size.x / 2, size.y / 2}), effect.bounds->edge,
                     narrow(effect.bounds->restitution)};
  }
  return motion;
}

FeatureMask motion_features(const EffectData& effect, std::size_t emitter,
                            const MotionParams& motion) {
  using namespace feature;
  const Emitter& source = effect.emitters[emitter];
  const bool linked = applies_to(effect.links, effect, emitter);
  const std::vector<ColliderParams>& colliders = motion.colliders.colliders;
  const auto is_driven = [](const ColliderParams& collider) { return collider.loose; };
  return when(!source.speed_over_life.empty(), kVelocityOverLife | kStoredAim) |
         when(std::any_of(colliders.begin(), colliders.end(), is_driven), kLiveColliders) |
         when(!motion.linear.is_zero() || !motion.damping.is_zero() || source.max_speed != kEndless,
              kSpeedModifiers) |
         when(!motion.revolve.is_zero(), kRevolution) |
         when(!motion.radial.is_zero() || !motion.tangential.is_zero(), kRadialAcceleration) |
         when(!motion.fields.empty(), kFields) |
         when(!motion.colliders.colliders.empty(), kColliders) |
         when(applies_to(effect.bounds, effect, emitter), kBounds) |
         when(!source.ignore_level, kWorldObjects) |
         when(applies_to(effect.gravitation, effect, emitter), kGravitation) |
         when(applies_to(effect.collisions, effect, emitter), kContacts) | when(linked, kLinks) |
         when(linked && effect.links->spring != 0, kSprings);
}

void merge_bounds_into_colliders(MotionParams& motion, FeatureMask& features) {
  using namespace feature;
  if ((features & kBounds) == 0 || motion.bounds.edge != Edge::bounce) return;
  if ((features & (kColliders | kFluid | kFlock | kStacks | on(Trigger::collision))) == 0) return;
  for (const Vec2 inward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    motion.colliders.colliders.push_back(
        compile_wall(inward, motion.bounds.half_size, motion.bounds.restitution));
  }
  features = (features & ~kBounds) | kColliders;
}

}  // namespace mote::compile
