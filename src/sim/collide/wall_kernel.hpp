// Finds the colliders near particles, as tangent planes, for solvers that move many at once.
#pragma once

#include <cstdint>

#include "interact/body_arrays.hpp"
#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// By slot: the nearest walls, in world space.
struct BlockWalls {
  interact::Wall walls[kMaxSlots][interact::kMaxWalls];
  std::uint8_t count[kMaxSlots];
};

/// The largest gap at which a wall is found.
struct WallReach {
  float distance = 0;   ///< At an instance's scale of 1.
  float radii = 0;      ///< Added to it, in the particle's own.
  bool deadly = false;  ///< Whether colliders that kill count too.
};

using WallKernel = void (*)(const EmitterParams& params, const KernelContext& context,
                            const Block& block, WallReach reach, BlockWalls& found);

WallKernel wall_kernel(Simd cap);

}  // namespace mote::sim
