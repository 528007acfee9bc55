#include "sim/solvers/body_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/solvers/body_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"
#include "sim/kernel/transform-inl.hpp"
#include "sim/motion/forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

// Enough to take a body from rest to the top speed in one step, at any step rate.
constexpr float kMaxAcceleration = 1e18F;

void masses(const EmitterParams& params, const Block& block, float* mass) {
  const RandomRange range = params.motion.mass;
  const float* const stored = params.layout.mass != 0 ? block.floats(params.layout.mass) : nullptr;

  for (std::size_t i = 0, end = block.used; i < end; i += kLanes) {
    store(mass + i, stored != nullptr ? load(stored + i)
                                      : particle_lanes(block, i).sample(range, RandomStream::mass));
  }
}

/// The diameters that collide in a block. Where all are the same, that is found only once.
class CollisionSizes {
 public:
  HWY_INLINE CollisionSizes(const BlockView& view, const Block& block)
      : view_(view),
        block_(block),
        same_(are_same(view.params)),
        first_(view.collision_size(block, 0)) {}

  [[nodiscard]] HWY_INLINE Floats at(std::size_t i) const {
    return same_ ? first_ : view_.collision_size(block_, i);
  }

 private:
  static bool are_same(const EmitterParams& params) {
    if (params.motion.collision_size >= 0) return params.motion.stored_collision_size == 0;
    const LookParams& looks = params.looks;
    return params.layout.size == 0 && looks.size.stored == 0 && looks.size.width == 0 &&
           looks.size_curve.is_constant() && !params.change(Quantity::size);
  }

  const BlockView& view_;
  const Block& block_;
  bool same_;
  Floats first_;
};

void radii(const EmitterParams& params, const KernelContext& context, const Block& block,
           float* radius) {
  const BlockView view(params, context, block, 0);
  const CollisionSizes sizes(view, block);
  for (std::size_t i = 0; i < view.end; i += kLanes) {
    store(radius + i, sizes.at(i) * splat(0.5F) * view.scale(i));
  }
}

void apply_positions(const EmitterParams& params, const KernelContext& context, Block& block,
                     const float* x, const float* y) {
  const BlockView view(params, context, block, 0);
  Vec2Array target;
  for (std::size_t i = 0; i < view.end; i += kLanes) target.set(i, {load(x + i), load(y + i)});
  if (context.world_colliders != nullptr) {
    slide_along_colliders(view, block, {*context.world_colliders, kNoOrigins, true}, target);
  }

  const EffectSpaceScope effect_space(view, block, &target, nullptr);
  Vec2Array origin;
  if (params.has(feature::kEffectSpace)) gather_origins(view, origin);
  const bool bounces = params.has_bounds(Edge::bounce);
  const CollisionSizes sizes(view, block);
  for (std::size_t i = 0; bounces && i < view.end; i += kLanes) {
    const Floats2 limit = bounds_limit(params.motion.bounds, sizes.at(i));
    const auto clamp_to = [](Floats position, Floats middle, Floats reach) HWY_ATTR {
      return min_exact(max_exact(position, middle - reach), middle + reach);
    };
    target.set(i, {clamp_to(load(target.x + i), load(origin.x + i), limit.x),
                   clamp_to(load(target.y + i), load(origin.y + i), limit.y)});
  }
  if (params.has(feature::kColliders))
    slide_along_colliders(view, block, {params.motion.colliders, origin}, target);

  const Vec2Column position(block, kX);
  const Vec2Column velocity(block, kVx);
  const Vec2Column mean_velocity(block, params.layout.mean_velocity);
  const Floats per_second = splat(1 / params.dt);
  for (std::size_t i = 0; i < view.end; i += kLanes) {
    mean_velocity.set(
        i, add_scaled(mean_velocity.at(i), add_scaled(target.at(i), position.at(i), splat(-1.F)),
                      per_second));
    position.set(i, target.at(i));
    velocity.set(i, clamp_velocity(velocity.at(i)));
  }
  if (params.has_bounds(Edge::wrap)) wrap_around_bounds(view, block, origin);
}

void kick(const EmitterParams& params, const KernelContext& context, Block& block) {
  const BlockView view(params, context, block, 0);
  Vec2Array origin;
  Vec2Array forces;
  set_world_forces(view, block, forces);
  const EffectSpaceScope effect_space(view, block, nullptr, &forces);
  if (params.has(feature::kEffectSpace)) gather_origins(view, origin);
  add_effect_forces(view, block, origin, forces);
  const Vec2Column velocity(block, kVx);
  for (std::size_t i = 0; i < view.end; i += kLanes) {
    const Floats2 a{clamp_abs(flush_tiny(load(forces.x + i)), kMaxAcceleration),
                    clamp_abs(flush_tiny(load(forces.y + i)), kMaxAcceleration)};
    Vec2Column(block, params.layout.acceleration).set(i, a);
    Floats dt = splat(params.dt / 2);
    Floats drag = view.force(&ForceParams::drag_factor, i);
    // A newborn had no first half kick, and gets its whole kick now.
    const Words steps = whole_steps(context.now, load(view.birth + i), load(view.tag + i));
    const Mask newborn = hn::RebindMask(kFloats, steps == splat(0U));
    if (!hn::AllFalse(kFloats, newborn)) {
      const Floats share = birth_step_fraction(load(view.birth + i));
      dt = hn::IfThenElse(newborn, share * splat(params.dt), dt);
      drag = hn::IfThenElse(newborn, exp2(share * view.force(&ForceParams::log2_drag_factor, i)),
                            drag);
      if (params.has(feature::kOrbit)) {
        velocity.set(
            i, select(newborn, add_orbit_velocity(view, block, origin, i, a), velocity.at(i)));
        const Vec2Column mean_velocity(block, params.layout.mean_velocity);
        mean_velocity.set(i, select(newborn, velocity.at(i), mean_velocity.at(i)));
      }
    }
    const Floats2 v = add_scaled(velocity.at(i), a, dt);
    velocity.set(i, clamp_velocity({v.x * drag, v.y * drag}));
  }
}

BodyKernels kernels() { return {masses, radii, apply_positions, kick}; }

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(kernels);

BodyKernels body_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::sim
#endif
