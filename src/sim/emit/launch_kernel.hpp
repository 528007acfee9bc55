#pragma once

#include <cstddef>
#include <cstdint>

#include "base/random.hpp"
#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// Writes the seeds of `count` consecutive birth numbers.
using SeedKernel = void (*)(SeedSequence sequence, std::uint32_t first, std::size_t count,
                            std::uint32_t* seeds);

/// Adds a random point of the emitter's shape and a launch velocity to the slots from `launched`
/// on.
using LaunchKernel = void (*)(const EmitterParams& params, const KernelContext& context,
                              Block& block);

/// Writes random_unit() of each seed, or of its goal's seed.
using UnitKernel = void (*)(const std::uint32_t* seeds, std::size_t count, RandomStream stream,
                            bool of_goal, float* units);

SeedKernel seed_kernel(Simd cap);
UnitKernel unit_kernel(Simd cap);
LaunchKernel launch_kernel(Simd cap);

}  // namespace mote::sim
