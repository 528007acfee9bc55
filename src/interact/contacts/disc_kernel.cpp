#include "interact/contacts/disc_kernel.hpp"

#include <algorithm>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/contacts/disc_kernel.cpp"
#include <hwy/foreach_target.h>

#include "interact/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

constexpr float kStackGrowth = 1.1F;

/// Calls visit(i) for vectors that cover [0, count). The last steps back to end there, if it can.
template <class Visit>
HWY_INLINE void cover(std::size_t count, Visit visit) {
  const std::size_t last = std::max(count, kLanes) - kLanes;
  for (std::size_t i = 0; i < count; i += kLanes) visit(std::min(i, last));
}

void pack(const DiscColumns& columns, std::size_t count, float dt, bool stacks,
          const SweptDiscs& swept) {
  const DiscColumns from = columns;
  const SweptDiscs to = swept;
  const Floats growth = splat(stacks ? kStackGrowth : 1);
  cover(count, [&](std::size_t i) HWY_ATTR {
    prefetch_output(to.discs + i, kLanes);
    const Floats2 at{load_unaligned(from.x + i), load_unaligned(from.y + i)};
    const Floats2 v{load_unaligned(from.vx + i), load_unaligned(from.vy + i)};
    const Floats2 mean{load_unaligned(from.mean_vx + i), load_unaligned(from.mean_vy + i)};
    const Floats2 half = scaled(mean, splat(dt / 2));
    const Floats radius = load_unaligned(from.radius + i);
    hn::StoreU(at.x - half.x, kFloats, to.x + i);
    hn::StoreU(at.y - half.y, kFloats, to.y + i);
    // Two points never meet, so their paths need not crowd the grid.
    hn::StoreU(hn::IfThenElseZero(radius > zero(), radius * growth + hn::Sqrt(dot(half, half))),
               kFloats, to.radius + i);

    const Floats straight_for =
        hn::IfThenElseZero(hn::And(mean.x == v.x, mean.y == v.y), splat(dt));
    const Floats firmness = from.firmness != nullptr ? load_unaligned(from.firmness + i) : zero();
    Disc* const discs = to.discs + i;
    store_records({at, v}, [=](std::size_t lane) { return &discs[lane].position; });
    store_records({{radius, load_unaligned(from.mass + i)}, {straight_for, firmness}},
                  [=](std::size_t lane) { return &discs[lane].radius; });
  });
}

void unpack(const Disc* discs, const BodyArrays& bodies) {
  const BodyArrays to = bodies;
  cover(to.count, [&](std::size_t i) HWY_ATTR {
    prefetch_output(discs + i, kLanes);
    const Floats4 motion = load_records([=](std::size_t lane) { return discs + i + lane; });
    hn::StoreU(motion.first.x, kFloats, to.x + i);
    hn::StoreU(motion.first.y, kFloats, to.y + i);
    hn::StoreU(motion.second.x, kFloats, to.vx + i);
    hn::StoreU(motion.second.y, kFloats, to.vy + i);
  });
}

DiscKernels kernels() { return {pack, unpack}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

DiscKernels disc_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
