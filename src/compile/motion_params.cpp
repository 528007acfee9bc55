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

/// A thousandth of a pixel, plus eight units in the last place of a coordinate this large.
float collision_skin(double extent) { return narrow(1e-3 + extent * 0x1p-20); }

/// The field's strength times the constant factors of its force law.
double scaled_strength(const Field& field, double gravitational_constant, double step_rate) {
  const double strength = field_strength(field);
  switch (field.type) {
    case FieldType::point:
      return gravitational_constant * field.mass;
    case FieldType::vortex:
      return strength * 2 * field.radius;
    case FieldType::wind:
      return std::min(strength, step_rate);  // more would overshoot in one step
    case FieldType::turbulence:
      return strength * kTurbulenceGain;
    default:
      return strength;
  }
}

/// In a loop, a whole number of noise patterns fit each round.
FieldParams compile_effect_field(const EffectData& effect, std::uint32_t index, double step_rate) {
  const Field& field = effect.fields[index];
  FieldParams params = compile_field(field, effect.gravitational_constant, index, step_rate);
  if (const std::int64_t steps = loop_steps(effect, step_rate); steps > 0) {
    const auto patterns = std::min<std::int64_t>(round_to_int(field.speed * effect.loop), 256);
    params.noise_patterns = static_cast<std::uint32_t>(patterns);
    params.noise_phase_per_step = static_cast<std::uint32_t>((patterns << 24) / steps);
  }
  return params;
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
          .min_age = field.delay > 0 ? narrow(field.delay * step_rate + 1) : 0,
          .noise_phase_per_step =
              static_cast<std::uint32_t>(round_to_int(field.speed / step_rate * 0x1p24)),
          .noise_salt = mix(index + 1)};
}

ColliderParams compile_collider(const Collider& collider) {
  const ColliderShape& shape = collider.shape;
  ColliderParams params{
      .center = narrow(collider.position),
      .extent = narrow(Pair{std::abs(shape.size.x) / 2, std::abs(shape.size.y) / 2}),
      .restitution = narrow(collider.restitution),
      .friction = narrow(collider.friction),
      .kill = collider.kill};
  const double length = std::sqrt(shape.size.x * shape.size.x + shape.size.y * shape.size.y);
  if (shape.type == ColliderType::circle) {
    params.radius = params.extent.x = params.extent.y = narrow(shape.radius);
  } else if (shape.type == ColliderType::rect) {
    params.half_size = params.extent;
  } else if (length > 0) {
    params.axis = narrow(Pair{shape.size.x / length, shape.size.y / length});
    params.half_size.x = narrow(length / 2);
  }
  params.skin = collision_skin(std::abs(collider.position.x) + std::abs(collider.position.y) +
                               params.extent.x + params.extent.y);
  return params;
}

MotionParams compile_motion(const EffectData& effect, std::size_t emitter, double step_rate) {
  const Emitter& source = effect.emitters[emitter];
  const double log_drag = portable_log(std::max(source.drag, 1e-300)) * 60 / step_rate;
  MotionParams motion{.gravity = narrow(source.gravity),
                      .drag_factor = narrow(portable_exp(log_drag)),
                      .log2_drag_factor = narrow(log_drag * std::numbers::log2e),
                      .radial = random_range(source.radial_acceleration),
                      .tangential = random_range(source.tangential_acceleration),
                      .linear = random_range(source.linear_acceleration),
                      .damping = random_range(source.damping),
                      .mass = random_range(source.mass),
                      .revolve = random_range(source.revolve, kTurnsPerDegree),
                      .max_speed = narrow(std::min<double>(source.max_speed, 2 * kMaxSpeed)),
                      .speed_curve = compile_curve(source.speed_over_life)};
  for (std::uint32_t i = 0; i < effect.fields.size(); ++i) {
    if (acts_on(effect.fields[i].emitters, effect, emitter)) {
      motion.fields.push_back(compile_effect_field(effect, i, step_rate));
    }
  }
  for (const Collider& collider : effect.colliders) {
    if (acts_on(collider.emitters, effect, emitter)) {
      motion.colliders.push_back(compile_collider(collider));
    }
  }
  if (effect.bounds) {
    const Pair size = effect.bounds->size.value_or(effect.canvas.size);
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
  return when(!source.speed_over_life.empty(), kVelocityOverLife | kStoredAim) |
         when(!motion.linear.is_zero() || !motion.damping.is_zero() || source.max_speed != kEndless,
              kSpeedModifiers) |
         when(!motion.revolve.is_zero(), kRevolution) |
         when(!motion.radial.is_zero() || !motion.tangential.is_zero(), kRadialAcceleration) |
         when(!motion.fields.empty(), kFields) | when(!motion.colliders.empty(), kColliders) |
         when(applies_to(effect.bounds, effect, emitter), kBounds) |
         when(!source.ignore_level, kWorldObjects) |
         when(applies_to(effect.gravitation, effect, emitter), kGravitation) |
         when(applies_to(effect.collisions, effect, emitter), kContacts) | when(linked, kLinks) |
         when(linked && effect.links->spring != 0, kSprings);
}

void merge_bounds_into_colliders(MotionParams& motion, FeatureMask& features) {
  using namespace feature;
  if ((features & kBounds) == 0 || motion.bounds.edge != Edge::bounce) return;
  if ((features & (kColliders | on(Trigger::collision))) == 0) return;
  const Vec2 half = motion.bounds.half_size;
  for (const Vec2 inward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    motion.colliders.push_back({.center = {-inward.x * half.x, -inward.y * half.y},
                                .axis = inward,
                                .half_size = {inward.x != 0 ? half.x : half.y, 0},
                                .skin = collision_skin(half.x + half.y),
                                .restitution = motion.bounds.restitution,
                                .half_plane = true});
  }
  features = (features & ~kBounds) | kColliders;
}

}  // namespace mote::compile
