#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/steering_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// One step of a vector of particles.
struct StepLanes {
  Floats2 start;
  Floats2 end;
  Floats2 velocity;  ///< At the end.
};

/// Takes the step from the pose in which the emitter last left each particle to its present one.
/// Trails stay behind.
HWY_INLINE void carry(const BlockView& view, const Block& block, std::size_t i, Floats2 origin,
                      StepLanes& step) {
  const ParticleLayout& layout = view.params.layout;
  const Vec2Column last(block, layout.emitter_position);
  const Floats2 position = view.gather_live(view.live().pose.position, i);
  const Floats2 pivot = add_scaled(origin, last.at(i), splat(1.F));
  const Floats2 shift = subtract(position, last.at(i));
  last.set(i, position);
  Floats2 turn{splat(1.F), zero()};
  if (layout.emitter_turn != 0) {
    float* const column = block.floats(layout.emitter_turn) + i;
    const Floats present = view.gather_live(view.live().pose.turn, i);
    turn = cos_sin(present - load(column));
    store(column, present);
  }
  const auto carried = [&](Floats2 point) HWY_ATTR {
    const Floats2 swing = rotate(subtract(point, pivot), {turn.x - splat(1.F), turn.y});
    return add_scaled(point, add_scaled(shift, swing, splat(1.F)), splat(1.F));
  };
  step = {carried(step.start), carried(step.end), rotate(step.velocity, turn)};
  for (const std::size_t column :
       {layout.anchor, view.params.emission.goal.position ? 0 : layout.goal}) {
    if (column != 0) Vec2Column(block, column).set(i, carried(Vec2Column(block, column).at(i)));
  }
  if (layout.revolution_velocity == 0) return;
  const Vec2Column revolution(block, layout.revolution_velocity);
  revolution.set(i, rotate(revolution.at(i), turn));
}

/// Follows the cubic Hermite curve from the present position and velocity to rest at the goal. It
/// is planned again in each step, so forces bend the flight but cannot make it miss.
HWY_INLINE void approach_goal(const BlockView& view, const Block& block, std::size_t i, Floats dt,
                              StepLanes& step) {
  const GoalParams& goal = view.params.emission.goal;
  const ParticleLanes particle = view.particle(i);
  const Floats2 target = Vec2Column(block, view.params.layout.goal).at(i);
  const Floats steps_left = particle.sample(goal.arrive, RandomStream::arrive) - view.age(i);
  const Mask flying = steps_left > zero();
  const Mask held =
      zero() - steps_left < hn::Max(particle.value(goal.hold, goal.stored_hold), splat(1.F));

  const Floats time = hn::Max(steps_left * splat(view.params.dt) + dt, splat(1e-9F));
  const Floats s = dt / time;
  const Floats rest = splat(1.F) - s;
  const Floats2 way = subtract(target, step.start);
  const Floats2 position = add_scaled(add_scaled(step.start, step.velocity, dt * rest * rest), way,
                                      s * s * (splat(3.F) - s - s));
  const Floats2 velocity =
      add_scaled(scaled(step.velocity, rest * (rest - s - s)), way, splat(6.F) * s * rest / time);
  step.end = select(flying, position, select(held, target, step.end));
  step.velocity = select(flying, velocity, select(held, {zero(), zero()}, step.velocity));
}

}  // namespace

void Steering::steer(const BlockView& view, const Block& block, const Vec2Array& origin,
                     bool newborn) {
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats dt = view.time_step(i, newborn);
    const Floats2 start = add_scaled(view.position(i), view.velocity(i), zero() - dt);
    StepLanes step{start, view.position(i), view.velocity(i)};
    if (view.params.has(feature::kCarried)) carry(view, block, i, origin.at(i), step);
    if (view.params.has(feature::kGoal)) approach_goal(view, block, i, dt, step);
    const Floats2 mean = scaled(subtract(step.end, start), splat(1.F) / hn::Max(dt, splat(1e-12F)));
    own_.set(i, clamp_velocity(step.velocity));
    mean_.set(i, select(dt > zero(), clamp_velocity(mean), own_.at(i)));
    Vec2Column(block, kX).set(i, step.end);
    Vec2Column(block, kVx).set(i, mean_.at(i));
  }
}

void Steering::restore_velocities(const BlockView& view, const Block& block) const {
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 bounce = subtract(view.velocity(i), mean_.at(i));
    Vec2Column(block, kVx).set(i, clamp_velocity(add_scaled(own_.at(i), bounce, splat(1.F))));
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
