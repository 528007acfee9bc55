// Validates parameters, variants and the keys that they and keyframes drive.
#pragma once

#include <vector>

#include "effect/validate.hpp"

namespace mote {

/// Adds the errors to `problems`. The keys that have one join `rejected`, so that the values which
/// their members took from a bad driver are not reported again.
void check_drivers(EffectData& effect, std::vector<Path>& rejected, std::vector<Problem>& problems);

/// Warns of the parameters that nothing uses. The effect must be valid.
void warn_of_unused_parameters(const EffectData& effect, std::vector<Problem>& problems);

}  // namespace mote
