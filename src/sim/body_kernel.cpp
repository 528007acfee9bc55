// The work on blocks that goes with particles acting on each other.

#include "base/dispatch.hpp"
#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/body_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/forces-inl.hpp"
#include "sim/frame-inl.hpp"
#include "sim/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// Enough to take a body from rest to the top speed in one step, at any step rate.
constexpr float kStrongestPull = 1e18F;

void masses(const EmitterPlan& plan, const Block& block, float* mass) {
  const Spread spread = plan.mass;
  const float* const stored = plan.layout.mass != 0 ? block.floats(plan.layout.mass) : nullptr;
  const std::uint32_t* const key = block.words(kKey);
  for (std::size_t i = 0, end = block.used; i < end; i += kLanes) {
    store(mass + i,
          stored != nullptr ? load(stored + i) : pick(spread, load(key + i), RandomStream::mass));
  }
}

void radii(const EmitterPlan& plan, const Surroundings& world, const Block& block, float* radius) {
  const Sweep sweep(plan, world, block, 0);
  for (std::size_t i = 0; i < sweep.end; i += kLanes) {
    store(radius + i, sweep.size(block, i) * splat(0.5F) * sweep.scale(i));
  }
}

void shove(const EmitterPlan& plan, const Surroundings& world, Block& block, const float* x,
           const float* y) {
  const Sweep sweep(plan, world, block, 0);
  PairColumns goal;
  for (std::size_t i = 0; i < sweep.end; i += kLanes) goal.set(i, {load(x + i), load(y + i)});
  if (!world.level_colliders.empty()) {
    slide_along_colliders(sweep, block, {world.level_colliders, kNoOrigins, true}, goal);
  }

  const OwnAxes axes(sweep, block, &goal, nullptr);
  PairColumns origin;
  if (plan.has_surroundings()) find_origins(sweep, origin);
  const bool walled = plan.bounds && plan.bounds->edge == Edge::bounce;
  for (std::size_t i = 0; walled && i < sweep.end; i += kLanes) {
    const Floats2 limit = room_to_move(*plan.bounds, sweep.size(block, i));
    const auto inside = [](Floats place, Floats middle, Floats most) HWY_ATTR {
      return min_exact(max_exact(place, middle - most), middle + most);
    };
    goal.set(i, {inside(load(goal.x + i), load(origin.x + i), limit.x),
                 inside(load(goal.y + i), load(origin.y + i), limit.y)});
  }
  if (!plan.colliders.empty()) slide_along_colliders(sweep, block, {plan.colliders, origin}, goal);

  const ColumnPair place(block, kX);
  const ColumnPair velocity(block, kVx);
  const ColumnPair path(block, plan.layout.path);
  const Floats per_second = splat(1 / plan.h);
  for (std::size_t i = 0; i < sweep.end; i += kLanes) {
    path.set(i,
             add_scaled(path.at(i), add_scaled(goal.at(i), place.at(i), splat(-1.F)), per_second));
    place.set(i, goal.at(i));
    velocity.set(i, tamed(velocity.at(i)));
  }
  if (plan.bounds && plan.bounds->edge == Edge::wrap) wrap(sweep, block, origin);
}

void kick(const EmitterPlan& plan, const Surroundings& world, Block& block) {
  const Sweep sweep(plan, world, block, 0);
  PairColumns origin;
  PairColumns forces;
  sum_outer_forces(sweep, block, forces);
  const OwnAxes axes(sweep, block, nullptr, &forces);
  if (plan.has_surroundings()) find_origins(sweep, origin);
  add_own_forces(sweep, block, origin, forces);
  const ColumnPair velocity(block, kVx);
  for (std::size_t i = 0; i < sweep.end; i += kLanes) {
    const Floats2 a{clamp_abs(without_creep(load(forces.x + i)), kStrongestPull),
                    clamp_abs(without_creep(load(forces.y + i)), kStrongestPull)};
    ColumnPair(block, plan.layout.pull).set(i, a);
    Floats dt = splat(plan.h / 2);
    Floats keep = splat(plan.keep);
    // A newborn had no first half, and gets all of its kick now.
    const Words steps = whole_steps(world.now, load(sweep.birth + i), load(sweep.tag + i));
    const Mask newborn = hn::RebindMask(kFloats, steps == splat(0U));
    if (!hn::AllFalse(kFloats, newborn)) {
      const Floats share = first_step_share(load(sweep.birth + i));
      dt = hn::IfThenElse(newborn, share * splat(plan.h), dt);
      keep = hn::IfThenElse(newborn, exp2(share * splat(plan.log2_keep)), keep);
      if (!plan.orbit.is_zero()) {
        velocity.set(i, select(newborn, in_orbit(sweep, block, origin, i, a), velocity.at(i)));
        const ColumnPair path(block, plan.layout.path);
        path.set(i, select(newborn, velocity.at(i), path.at(i)));
      }
    }
    const Floats2 v = add_scaled(velocity.at(i), a, dt);
    velocity.set(i, tamed({v.x * keep, v.y * keep}));
  }
}

BodyKernels kernels() { return {masses, radii, shove, kick}; }

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(kernels);

BodyKernels body_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote
#endif
