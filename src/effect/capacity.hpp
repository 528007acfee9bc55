#pragma once

#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// Each emitter's `capacity`, or else an estimate that its births and lifetimes will not reach. A
/// capacity reserves no memory, so the estimate errs on the high side. The spawns must be valid.
std::vector<double> capacities_of(const EffectData& effect);

}  // namespace mote
