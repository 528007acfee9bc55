// Takes whole particles from one frame into another.

#include "base/dispatch.hpp"
#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/frame_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE void carry_columns(const Layout& layout, const Block& block, std::size_t i,
                              const CarryLanes& carry, bool with_trail) {
  const auto point = [&](std::size_t column) HWY_ATTR {
    const ColumnPair pair(block, column);
    pair.set(i, carry.point(pair.at(i)));
  };
  const auto vector = [&](std::size_t column, Floats factor) HWY_ATTR {
    const ColumnPair pair(block, column);
    pair.set(i, carry.change.vector(pair.at(i), factor));
  };
  point(kX);
  if (layout.anchor != 0) point(layout.anchor);
  for (std::size_t node = 0; with_trail && node < layout.nodes; ++node)
    point(layout.trail + 2 * node);
  for (const std::size_t column : {std::size_t{kVx}, layout.pull, layout.path, layout.drift}) {
    if (column != 0) vector(column, carry.change.scale);
  }
  if (layout.contact == 0) return;
  point(layout.contact + kContactX);
  vector(layout.contact + kNormalX, splat(1.F));
}

void carry(const EmitterPlan& plan, const Surroundings& world, Block& block) {
  for (std::size_t i = 0; i < block.used; i += kLanes) {
    const CarryLanes lanes(world, load(block.words(kTag) + i));
    if (!hn::AllTrue(kFloats, lanes.still)) carry_columns(plan.layout, block, i, lanes, true);
  }
}

}  // namespace

void OwnAxes::turn(bool inward, PairColumns* points, PairColumns* vectors) const {
  const Surroundings& world = sweep_.world;
  const EmitterPlan& plan = sweep_.plan;
  const bool moves_trails = plan.bounds && plan.bounds->edge == Edge::wrap;
  for (std::size_t i = sweep_.begin; i < sweep_.end; i += kLanes) {
    const Words tag = load(sweep_.tag + i);
    const FrameLanes frame(world, world.stances->frame, tag);
    if (hn::AllTrue(kFloats, frame.plain)) continue;
    const Floats2 origin = pairs_of_instance(world, world.stances->frame.origin, tag);
    const CarryLanes lanes(origin, origin, inward ? frame.inverse() : frame);
    carry_columns(plan.layout, block_, i, lanes, moves_trails);
    if (points != nullptr) points->set(i, lanes.point(points->at(i)));
    if (vectors != nullptr) vectors->set(i, lanes.vector(vectors->at(i)));
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(carry);

CarryKernel carry_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(carry), cap); }

}  // namespace mote
#endif
