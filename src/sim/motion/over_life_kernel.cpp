// Velocity over life, speed modifiers and revolution. All of them end up in the particle's one
// velocity, so colliders, streaks and interpolation need not know of them.

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/over_life_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernel/transform-inl.hpp"
#include "sim/motion/over_life-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// A random value of the emitter, after any change.
HWY_INLINE Floats current_value(const EmitterParams& params, RandomRange range, RandomStream stream,
                                Quantity quantity, const LifeState& life) {
  return value_after_change(params, quantity, life.particle.sample(range, stream), life);
}

/// Wraps an angle to -0.5 to 0.5 turns.
HWY_INLINE Floats wrap_turns(Floats turns) {
  return turns - hn::Floor(turns + splat(0.5F)) + zero();  // adding 0 fixes the sign of a zero
}

HWY_NOINLINE Floats2 launch_velocity(const EmitterParams& params, Floats aim,
                                     const LifeState& life) {
  const Floats speed =
      current_value(params, params.emission.speed, RandomStream::speed, Quantity::speed, life) *
      evaluate(params.motion.speed_curve, life.t, life.particle);
  return add_scaled({current_value(params, params.emission.velocity_x, RandomStream::velocity_x,
                                   Quantity::velocity_x, life),
                     current_value(params, params.emission.velocity_y, RandomStream::velocity_y,
                                   Quantity::velocity_y, life)},
                    cos_sin(wrap_turns(aim + aim_change(params, life))), speed);
}

/// How far the radius has changed since birth.
HWY_INLINE Floats radius_change(const EmitterParams& params, const LifeState& life) {
  const Floats at_birth = sample_shape_radius(params.emission.shape, life.particle);
  return value_after_change(params, Quantity::radius, at_birth, life) - at_birth;
}

/// Turns a vector as the emitter's path has turned the particle.
HWY_INLINE Floats2 oriented(const BlockView& view, const Block& block, std::size_t i, Floats2 v) {
  const std::size_t column = view.params.layout.emitter_turn;
  return column != 0 ? rotate(v, cos_sin(load(block.floats(column) + i))) : v;
}

/// Also integrates the step's forces, since damping and the speed limit come after them.
HWY_INLINE Floats2 apply_speed_modifiers(const BlockView& view, std::size_t i,
                                         const BirthSpace& space, Floats2 v, Floats2 a, Floats dt,
                                         const LifeState& life) {
  const EmitterParams& params = view.params;
  const Floats thrust = space.length(
      value_after_change(params, Quantity::linear_acceleration,
                         view.force(&ForceParams::linear, RandomStream::linear, i), life));
  const Floats damping = space.length(
      value_after_change(params, Quantity::damping,
                         view.force(&ForceParams::damping, RandomStream::damping, i), life));
  v = clamp_velocity(add_scaled(v, add_scaled(a, normalize(v), thrust), dt));
  const Floats speed = hn::Sqrt(dot(v, v));
  const Floats damped = max_exact(speed - max_exact(damping, zero()) * dt, zero());
  const Floats scale = min_exact(damped, space.length(view.force(&ForceParams::max_speed, i))) /
                       max_exact(speed, splat(kMinSpeed));
  return {v.x * scale, v.y * scale};
}

/// The mean velocity over the step of the motion around the anchor and away from it.
HWY_INLINE Floats2 revolution_velocity(const BlockView& view, const Block& block, std::size_t i,
                                       const BirthSpace& space, Floats dt, const LifeState& before,
                                       const LifeState& after) {
  const EmitterParams& params = view.params;
  const Floats turns = wrap_turns(
      value_after_change(params, Quantity::revolve,
                         view.force(&ForceParams::revolve, RandomStream::revolve, i), after) *
      dt);
  const Floats2 by = cos_sin(space.clockwise(turns));
  const Floats2 offset =
      add_scaled(view.position(i), Vec2Column(block, params.layout.anchor).at(i), splat(-1.F));
  Floats2 delta = rotate(offset, {by.x - splat(1.F), by.y});
  if (params.layout.radial_angle != 0) {
    float* const column = block.floats(params.layout.radial_angle) + i;
    const Floats radial_angle = wrap_turns(load(column) + turns);
    store(column, radial_angle);
    delta = add_scaled(delta, space.vector(oriented(view, block, i, cos_sin(radial_angle))),
                       radius_change(params, after) - radius_change(params, before));
  }
  const Floats per_second = splat(1.F) / max_exact(dt, splat(1e-12F));
  return clamp_velocity({delta.x * per_second, delta.y * per_second});
}

}  // namespace

Floats apply_change(const ChangeParams& change, Floats at_birth, const LifeState& life) {
  const ParticleLanes& particle = life.particle;
  Floats t = life.t;
  if (change.period.low > 0) {
    t = life.age / particle.sample(change.period, change.stream(ChangeParams::kPeriod));
    if (change.has_phase) t = t + random_unit(particle.seed, change.stream(ChangeParams::kPhase));
    t = t - hn::Floor(t);
  }
  const Floats target =
      change.to ? particle.sample(*change.to, change.stream(ChangeParams::kTo)) : at_birth;
  const Floats delta =
      target - at_birth + particle.sample(change.by, change.stream(ChangeParams::kBy));
  return clamp_abs(at_birth + delta * evaluate(change.curve, t, particle) + zero(),
                   kMaxChangedValue);
}

void aim_launch(const EmitterParams& params, const Block& block, std::size_t i, Launch& launch) {
  const ParticleLayout& layout = params.layout;
  const LifeState life{particle_lanes(block, i), zero(), zero()};
  const Floats step_angle = load(block.floats(layout.aim) + i);
  const Floats outward = params.emission.shape.is_round()
                             ? sample_shape_angle(params.emission.shape, life.particle)
                             : atan2_turns(launch.offset.x, launch.offset.y);
  launch.offset = rotate(launch.offset, cos_sin(step_angle));
  if (layout.radial_angle != 0) {
    const Floats radial_angle = wrap_turns(outward + step_angle);
    store(block.floats(layout.radial_angle) + i, radial_angle);
    launch.offset = add_scaled(launch.offset, cos_sin(radial_angle), radius_change(params, life));
  }

  Floats aim = life.particle.sample(params.emission.angle, RandomStream::angle) + step_angle;
  if (params.has(feature::kAimOutward)) aim = aim + outward;
  if (layout.heading != 0) {
    const Floats2 heading = Vec2Column(block, layout.heading).at(i);
    aim = aim + atan2_turns(heading.x, heading.y);
  }
  aim = wrap_turns(aim);
  store(block.floats(layout.aim) + i, aim);
  launch.velocity = launch_velocity(params, aim, life);
}

void apply_motion_over_life(const BlockView& view, const Block& block, Vec2Array* forces,
                            bool newborn) {
  const EmitterParams& params = view.params;
  const Vec2Column stored_revolution(block, params.layout.revolution_velocity);
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats dt = view.time_step(i, newborn);
    const LifeState after = view.life_state(i, view.age(i));
    const LifeState before = view.life_state(i, newborn ? zero() : after.age - splat(1.F));
    const BirthSpace space(view, block, i);
    Floats2 v = view.velocity(i);
    if (params.has(feature::kRevolution)) v = add_scaled(v, stored_revolution.at(i), splat(-1.F));
    if (params.has(feature::kVelocityOverLife)) {
      const Floats aim = load(block.floats(params.layout.aim) + i);
      v = add_scaled(v,
                     space.vector(oriented(view, block, i, launch_velocity(params, aim, before))),
                     splat(-1.F));
      v = add_scaled(v, space.vector(oriented(view, block, i, launch_velocity(params, aim, after))),
                     splat(1.F));
    }
    if (params.has(feature::kSpeedModifiers)) {
      v = apply_speed_modifiers(view, i, space, clamp_velocity(v),
                                forces != nullptr ? forces->at(i) : Floats2{zero(), zero()}, dt,
                                after);
      if (forces != nullptr) forces->set(i, {zero(), zero()});
    }
    if (params.has(feature::kRevolution)) {
      const Floats2 revolution = revolution_velocity(view, block, i, space, dt, before, after);
      const Floats drag = exp2(dt / splat(params.dt) *
                               view.force(&ForceParams::log2_drag_factor, i));  // applied later
      stored_revolution.set(i, clamp_velocity({revolution.x * drag, revolution.y * drag}));
      v = add_scaled(v, revolution, splat(1.F));
    }
    Vec2Column(block, kVx).set(i, clamp_velocity(v));
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
