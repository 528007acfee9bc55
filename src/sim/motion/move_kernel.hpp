#pragma once

#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// Integrates particles and sets their bits in `died`, `apex` and `event_due`. It moves either the
/// whole block by one step, or the slots from `integrated` on by the rest of their step of birth.
using MoveKernel = void (*)(const EmitterParams& params, const KernelContext& context, Block& block,
                            bool newborns);

MoveKernel move_kernel(Simd cap);

}  // namespace mote::sim
