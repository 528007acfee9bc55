#pragma once

#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// A box for each slot.
struct SlotBoxes {
  SlotFloats left, top, right, bottom;
};

/// Bounds what is drawn of each particle, its trail included, at any time in the last step.
using ExtentKernel = void (*)(const EmitterParams& params, const KernelContext& context,
                              const Block& block, SlotBoxes& boxes);

ExtentKernel extent_kernel(Simd cap);

}  // namespace mote::sim
