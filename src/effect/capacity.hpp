#pragma once

#include <cstddef>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// Each emitter's `capacity`, or else an estimate that its births and lifetimes will not reach. A
/// capacity reserves no memory, so the estimate errs on the high side. The spawns must be valid.
std::vector<double> capacities_of(const EffectData& effect);

/// The most particles that one instance can have in its first `seconds`, if no game drives it. That
/// is far below its capacity if they live much longer. `effect` must be the data of an Effect.
std::size_t particles_needed(const EffectData& effect, double seconds);

}  // namespace mote
