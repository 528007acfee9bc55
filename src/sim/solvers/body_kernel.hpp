// The per-block work of the pair solvers.
#pragma once

#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// The float arrays have one entry for each slot, and are aligned to a cache line.
struct BodyKernels {
  void (*masses)(const EmitterParams& params, const Block& block, float* mass);
  void (*radii)(const EmitterParams& params, const KernelContext& context, const Block& block,
                float* radius);

  /// Moves particles to where contacts have pushed them, as far as colliders and bounds allow.
  void (*apply_positions)(const EmitterParams& params, const KernelContext& context, Block& block,
                          const float* x, const float* y);

  /// Ends a leapfrog step: adds the other forces to the stored acceleration, then applies the
  /// second half kick and drag.
  void (*kick)(const EmitterParams& params, const KernelContext& context, Block& block);
};

BodyKernels body_kernels(Simd cap);

}  // namespace mote::sim
