// The three kinds of [bounds]: kill, wrap and bounce.

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide/bounds_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// The bounce is resolved within the step: the rest of the move continues at the new velocity.
HWY_INLINE void bounce_axis(float* position, float* speed, Floats origin, Floats limit, Floats dt,
                            float restitution) {
  const Floats local = load(position) - origin;
  const Floats v = load(speed);
  const Mask beyond = hn::Abs(local) > limit;
  const Mask outward = hn::And(beyond, (v ^ (local & hn::SignBit(kFloats))) > zero());
  const Floats travel = hn::IfThenElseZero(outward, hn::Abs(v) * dt);
  store(position,
        hn::IfThenElse(beyond, origin + reflect_in_bounds(local, limit, travel, restitution),
                       load(position)));
  store(speed, hn::IfThenElse(outward, flush_tiny(zero() - v * splat(restitution)), v));
}

}  // namespace

/// A trail moves with its particle, and so hangs out over the edge behind it.
void wrap_around_bounds(const BlockView view, const Block& block, const Vec2Array& origin) {
  const EmitterParams& params = view.params;
  const std::size_t nodes = params.layout.trail_nodes;
  for (const Column axis : {kX, kY}) {
    const float half =
        axis == kX ? params.motion.bounds.half_size.x : params.motion.bounds.half_size.y;
    float* const positions = block.floats(axis);
    for (std::size_t i = view.begin; i < view.end; i += kLanes) {
      const Floats position = load(positions + i);
      const Floats middle = load((axis == kX ? origin.x : origin.y) + i);
      const Floats local = position - middle;
      const Mask outside = hn::Abs(local) > splat(half);
      if (hn::AllFalse(kFloats, outside)) continue;
      const Floats periods = hn::Floor((local + splat(half)) * splat(0.5F / half));
      const Floats wrapped = middle + clamp_abs(local - periods * splat(2 * half), half);
      store(positions + i, hn::IfThenElse(outside, wrapped, position));
      for (std::size_t node = 0; node < nodes; ++node) {
        float* const node_position = block.floats(params.layout.trail + 2 * node + axis) + i;
        store(node_position, hn::IfThenElse(outside, load(node_position) + (wrapped - position),
                                            load(node_position)));
      }
    }
  }
}

void apply_bounds(const BlockView view, const Block& block, const Vec2Array& origin, bool newborn,
                  SlotMask& dying) {
  const BoundsParams bounds = view.params.motion.bounds;
  if (bounds.edge == Edge::kill) {
    mark_slots(view, dying, [&](std::size_t i) HWY_ATTR {
      return hn::Or(hn::Abs(load(view.x + i) - load(origin.x + i)) > splat(bounds.half_size.x),
                    hn::Abs(load(view.y + i) - load(origin.y + i)) > splat(bounds.half_size.y));
    });
    return;
  }
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 limit = bounds_limit(bounds, view.collision_size(block, i));
    const Floats dt = view.time_step(i, newborn);
    bounce_axis(view.x + i, view.vx + i, load(origin.x + i), limit.x, dt, bounds.restitution);
    bounce_axis(view.y + i, view.vy + i, load(origin.y + i), limit.y, dt, bounds.restitution);
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
