#pragma once

#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::sim {

/// Integrates particles and sets their bits in `died`, `apex` and `event_due`. It moves either the
/// whole block by one step, or the slots from `integrated` on by the rest of their step of birth.
using MoveKernel = void (*)(const EmitterParams& params, const KernelContext& context, Block& block,
                            bool newborns);

MoveKernel move_kernel(Simd cap);

/// Whether nothing but gravity, drag and the world's colliders can move these particles.
inline bool only_falls(const EmitterParams& params, const KernelContext& context,
                       FeatureMask allowed = 0) {
  return !params.has((feature::kForces | feature::kEffectSpace | feature::kInteractions |
                      feature::kLocalSpace) &
                     ~allowed) &&
         !context.any_transformed && context.world_fields.empty();
}

/// Whether a step may leave the integration of these particles for later: nothing in it needs their
/// positions, and only the emitter's own gravity and drag act on them.
inline bool can_defer_steps(const EmitterParams& params, const KernelContext& context) {
  const ParticleLayout& layout = params.layout;
  return only_falls(params, context) && context.world_colliders == nullptr &&
         !params.has(feature::kEvents) &&
         layout.columns - layout.first_dynamic == (layout.mean_velocity != 0 ? 2 : 0) &&
         layout.label == 0;
}

/// Runs a block's deferred steps, with the same result as if each had run in its time.
using CatchUpKernel = void (*)(const EmitterParams& params, const Block& block);

CatchUpKernel catch_up_kernel(Simd cap);

}  // namespace mote::sim
