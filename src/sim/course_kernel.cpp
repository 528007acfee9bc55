// Changes, steering, braking and circling. Each ends up in the particle's one velocity, so that
// colliders, streaks and drawing between steps need to know nothing of them.

#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/course_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/course-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Where a drawn value comes from.
struct Drawn {
  Quantity quantity;
  Spread EmitterPlan::*spread;
  RandomStream purpose;
};

constexpr Drawn kSpeed{Quantity::speed, &EmitterPlan::speed, RandomStream::speed};
constexpr Drawn kVelocityX{Quantity::velocity_x, &EmitterPlan::velocity_x,
                           RandomStream::velocity_x};
constexpr Drawn kVelocityY{Quantity::velocity_y, &EmitterPlan::velocity_y,
                           RandomStream::velocity_y};
constexpr Drawn kLinear{Quantity::linear_acceleration, &EmitterPlan::linear, RandomStream::linear};
constexpr Drawn kDamping{Quantity::damping, &EmitterPlan::damping, RandomStream::damping};
constexpr Drawn kRevolve{Quantity::revolve, &EmitterPlan::revolve, RandomStream::revolve};

HWY_INLINE Floats now_of(const EmitterPlan& plan, const Drawn& drawn, const Lives& lives) {
  return changed(plan, drawn.quantity, pick(plan.*drawn.spread, lives.key, drawn.purpose), lives);
}

/// The part of a turn, from -0.5 to 0.5, for any number of them.
HWY_INLINE Floats part_of_turn(Floats turns) {
  return turns - hn::Floor(turns + splat(0.5F)) + zero();  // adding 0 settles the sign of a zero
}

HWY_NOINLINE Floats2 own_velocity(const EmitterPlan& plan, Floats aim, const Lives& lives) {
  const Floats speed = now_of(plan, kSpeed, lives) * evaluate(plan.speed_curve, lives.t);
  return add_scaled({now_of(plan, kVelocityX, lives), now_of(plan, kVelocityY, lives)},
                    cos_sin(part_of_turn(aim + steering(plan, lives))), speed);
}

/// How far their radius has changed.
HWY_INLINE Floats growth(const EmitterPlan& plan, const Lives& lives) {
  const Floats at_birth = radius_in_shape(plan, lives.key);
  return changed(plan, Quantity::radius, at_birth, lives) - at_birth;
}

/// Takes the step's forces in, since damping and the top speed come after them.
HWY_INLINE Floats2 braked(const EmitterPlan& plan, Floats2 v, Floats2 a, Floats dt,
                          const Lives& lives) {
  v = tamed(add_scaled(v, add_scaled(a, normalize(v), now_of(plan, kLinear, lives)), dt));
  const Floats speed = hn::Sqrt(dot(v, v));
  const Floats left =
      max_exact(speed - max_exact(now_of(plan, kDamping, lives), zero()) * dt, zero());
  const Floats share = min_exact(left, splat(plan.max_speed)) / max_exact(speed, splat(kSlowest));
  return {v.x * share, v.y * share};
}

/// The mean velocity over the step of the way round the anchor and outward.
HWY_INLINE Floats2 circling(const Sweep& sweep, const Block& block, std::size_t i, Floats dt,
                            const Lives& before, const Lives& after) {
  const EmitterPlan& plan = sweep.plan;
  const Floats turns = part_of_turn(now_of(plan, kRevolve, after) * dt);
  const Floats2 by = cos_sin(turns);
  const Floats2 arm =
      add_scaled(sweep.place(i), ColumnPair(block, plan.layout.anchor).at(i), splat(-1.F));
  Floats2 way = rotate(arm, {by.x - splat(1.F), by.y});
  if (plan.layout.bearing != 0) {
    float* const column = block.floats(plan.layout.bearing) + i;
    const Floats bearing = part_of_turn(load(column) + turns);
    store(column, bearing);
    way = add_scaled(way, cos_sin(bearing), growth(plan, after) - growth(plan, before));
  }
  const Floats per_second = splat(1.F) / max_exact(dt, splat(1e-12F));
  return tamed({way.x * per_second, way.y * per_second});
}

}  // namespace

Floats apply_change(const ChangePlan& change, Floats at_birth, const Lives& lives) {
  const Words key = lives.key;
  Floats t = lives.t;
  if (change.period.low > 0) {
    t = lives.age / pick(change.period, key, change.purpose(2));
    if (change.period.width != 0) t = t + random_unit(key, change.purpose(3));
    t = t - hn::Floor(t);
  }
  const Floats goal = change.to ? pick(*change.to, key, change.purpose(0)) : at_birth;
  const Floats way = goal - at_birth + pick(change.by, key, change.purpose(1));
  return clamp_abs(at_birth + way * evaluate(change.curve, t) + zero(), kLargestChanged);
}

void aim_launch(const EmitterPlan& plan, const Block& block, std::size_t i, Launch& launch) {
  const Layout& layout = plan.layout;
  const Lives lives{load(block.words(kKey) + i), zero(), zero()};
  const Floats fan = load(block.floats(layout.aim) + i);
  const Floats outward = plan.source->shape.is_round()
                             ? pick(plan.arc, lives.key, RandomStream::shape_a)
                             : atan2_turns(launch.offset.x, launch.offset.y);
  launch.offset = rotate(launch.offset, cos_sin(fan));
  if (layout.bearing != 0) {
    const Floats bearing = part_of_turn(outward + fan);
    store(block.floats(layout.bearing) + i, bearing);
    launch.offset = add_scaled(launch.offset, cos_sin(bearing), growth(plan, lives));
  }

  Floats aim = pick(plan.angle, lives.key, RandomStream::angle) + fan;
  if (plan.source->aim == Aim::outward) aim = aim + outward;
  if (layout.heading != 0) {
    const Floats2 heading = ColumnPair(block, layout.heading).at(i);
    aim = aim + atan2_turns(heading.x, heading.y);
  }
  aim = part_of_turn(aim);
  store(block.floats(layout.aim) + i, aim);
  launch.velocity = own_velocity(plan, aim, lives);
}

void follow_course(const Sweep& sweep, const Block& block, PairColumns* forces, bool newborn) {
  const EmitterPlan& plan = sweep.plan;
  const ColumnPair drift(block, plan.layout.drift);
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats dt = sweep.time_step(i, newborn);
    const Lives after = sweep.lives(i, sweep.age(i));
    const Lives before = sweep.lives(i, newborn ? zero() : after.age - splat(1.F));
    Floats2 v = sweep.velocity(i);
    if (plan.circles) v = add_scaled(v, drift.at(i), splat(-1.F));
    if (plan.steers) {
      const Floats aim = load(block.floats(plan.layout.aim) + i);
      v = add_scaled(add_scaled(v, own_velocity(plan, aim, before), splat(-1.F)),
                     own_velocity(plan, aim, after), splat(1.F));
    }
    if (plan.brakes) {
      v = braked(plan, tamed(v), forces != nullptr ? forces->at(i) : Floats2{zero(), zero()}, dt,
                 after);
      if (forces != nullptr) forces->set(i, {zero(), zero()});
    }
    if (plan.circles) {
      const Floats2 round = circling(sweep, block, i, dt, before, after);
      const Floats keep = exp2(dt / splat(plan.h) * splat(plan.log2_keep));  // what drag will leave
      drift.set(i, tamed({round.x * keep, round.y * keep}));
      v = add_scaled(v, round, splat(1.F));
    }
    ColumnPair(block, kVx).set(i, tamed(v));
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
