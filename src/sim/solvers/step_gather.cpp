#include "sim/solvers/step_gather.hpp"

#include <algorithm>

namespace mote::sim {

void StepGather::reserve(std::size_t rows) {
  for (Buffer<float>& column : columns_) column.reserve_discard(rows + interact::kArrayPadding);
  walls_.reserve_discard(rows * interact::kMaxWalls);
  wall_counts_.reserve_discard(rows);
}

BodyArrays StepGather::extend(BodyArrays bodies, const BodyArrays& all) const {
  const auto first = static_cast<std::size_t>(bodies.x - all.x);
  bodies.mean_vx = columns_[0].data() + first;
  bodies.mean_vy = columns_[1].data() + first;
  bodies.start_vx = columns_[2].data() + first;
  bodies.start_vy = columns_[3].data() + first;
  bodies.walls = walls_.data() + first * interact::kMaxWalls;
  bodies.wall_count = wall_counts_.data() + first;
  return bodies;
}

void StepGather::gather_walls(const BlockRows& rows, const KernelContext& context, WallReach reach,
                              const BodyArrays& all) const {
  Uninitialized<BlockWalls> scratch;
  BlockWalls& found = scratch.value;
  find_walls_(rows.params, context.for_emitter(rows.params), rows.block, reach, found);
  rows.gather(found.count, all.wall_count);
  const auto copy = [&](std::size_t slot, std::size_t row) {
    for (std::size_t k = 0; k < found.count[slot]; ++k) {
      all.walls[row * interact::kMaxWalls + k] = found.walls[slot][k];
    }
  };
  if (!rows.is_contiguous()) return rows.for_each(copy);
  interact::for_each_with_walls(found.count, 0, rows.block.used,
                                [&](std::size_t slot) { copy(slot, rows.first_row() + slot); });
}

void scatter_motion(const BlockRows& rows, const KernelContext& context, const BodyKernels& kernels,
                    const BodyArrays& all) {
  Block& block = rows.block;
  SlotFloats x;
  SlotFloats y;
  std::copy_n(block.floats(kX), group_ceil(block.used), x.data());
  std::copy_n(block.floats(kY), group_ceil(block.used), y.data());
  rows.scatter(all.x, x.data());
  rows.scatter(all.y, y.data());
  rows.scatter_vec2(all.vx, all.vy, kVx);
  kernels.apply_positions(rows.params, context.for_emitter(rows.params), block, x.data(), y.data());
}

const BoundsParams* shared_wrapping_bounds(const CompiledEffect& effect, FeatureMask feature) {
  const BoundsParams* bounds = nullptr;
  for (const EmitterParams& params : effect.emitters) {
    if (!params.has(feature)) continue;
    if (!params.has_bounds(Edge::wrap)) return nullptr;
    bounds = &params.motion.bounds;
  }
  return bounds;
}

interact::WrapRect wrap_rect(const BoundsParams* bounds, const Transform2D& transform) {
  if (bounds == nullptr) return {};
  return {transform.origin,
          transform.axis,
          {bounds->half_size.x * transform.scale, bounds->half_size.y * transform.scale}};
}

}  // namespace mote::sim
