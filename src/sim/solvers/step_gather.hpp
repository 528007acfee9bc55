// Gathers what solvers need to repeat the step that the move has made, and scatters their result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "interact/neighbors/wrapping.hpp"
#include "sim/collide/wall_kernel.hpp"
#include "sim/solvers/body_gather.hpp"
#include "sim/solvers/body_kernel.hpp"

namespace mote::sim {

/// Scratch for one block, without the zeros that each Vec2 in it would be given.
template <class T>
union Uninitialized {
  Uninitialized() {}  // NOLINT(modernize-use-equals-default): that would be deleted
  T value;
};

/// The arrays of BodyArrays that BodyGather does not have, for the same rows.
class StepGather {
 public:
  explicit StepGather(Simd cap) : find_walls_(wall_kernel(cap)) {}

  void reserve(std::size_t rows);

  /// `bodies`, a part of `all`, with these arrays too.
  [[nodiscard]] BodyArrays extend(BodyArrays bodies, const BodyArrays& all) const;

  /// `all` must have been extended.
  void gather_walls(const BlockRows& rows, const KernelContext& context, WallReach reach,
                    const BodyArrays& all) const;

 private:
  WallKernel find_walls_;
  std::array<Buffer<float>, 4> columns_;
  Buffer<interact::Wall> walls_;
  Buffer<std::uint8_t> wall_counts_;
};

/// Stores the velocities, and moves the particles to their positions as far as colliders allow.
void scatter_motion(const BlockRows& rows, const KernelContext& context, const BodyKernels& kernels,
                    const BodyArrays& all);

/// The bounds, if every emitter with this feature wraps round them. Otherwise null.
const BoundsParams* shared_wrapping_bounds(const CompiledEffect& effect, FeatureMask feature);

/// Where those are in an instance.
interact::WrapRect wrap_rect(const BoundsParams* bounds, const Transform2D& transform);

}  // namespace mote::sim
