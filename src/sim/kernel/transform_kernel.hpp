#pragma once

#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// Applies each instance's `local_delta` to its particles.
using DeltaKernel = void (*)(const EmitterParams& params, const KernelContext& context,
                             Block& block);

DeltaKernel delta_kernel(Simd cap);

}  // namespace mote::sim
