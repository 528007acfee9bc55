#include "interact/contacts/sweep_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/contacts/sweep_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

using namespace mote::HWY_NAMESPACE;

void sweep(const BodyArrays& bodies, float dt, float growth, std::size_t begin, std::size_t end,
           const Sweeps& sweeps) {
  const BodyArrays from = bodies;
  const Sweeps to = sweeps;
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Floats2 v{load_unaligned(from.vx + i), load_unaligned(from.vy + i)};
    const Floats2 mean = from.mean_vx != nullptr ? Floats2{load_unaligned(from.mean_vx + i),
                                                           load_unaligned(from.mean_vy + i)}
                                                 : v;
    const Floats2 half = scaled(mean, splat(dt / 2));
    store(to.x + i, load_unaligned(from.x + i) - half.x);
    store(to.y + i, load_unaligned(from.y + i) - half.y);
    const Floats radius = load_unaligned(from.radius + i);
    // Two points never meet, so their paths need not crowd the grid.
    store(to.radius + i,
          hn::IfThenElseZero(radius > zero(), radius * splat(growth) + hn::Sqrt(dot(half, half))));
    store(to.straight_for + i,
          hn::IfThenElseZero(hn::And(mean.x == v.x, mean.y == v.y), splat(dt)));
  }
}

SweepKernels kernels() { return {sweep}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

SweepKernels sweep_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
