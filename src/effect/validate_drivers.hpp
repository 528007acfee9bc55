// Validates parameters, variants and the keys that they and keyframes drive.
#pragma once

#include <vector>

#include "effect/driven_tables.hpp"
#include "effect/validate.hpp"

namespace mote {

/// Adds the errors to `problems`. The keys that have one join `rejected`, so that the values which
/// their members took from a bad driver are not reported again.
void check_drivers(const EffectData& effect, const std::vector<DrivenTable>& tables,
                   std::vector<Path>& rejected, std::vector<Problem>& problems);

/// Warns of parameters that nothing uses, and of animations of keys that have no effect. The effect
/// must be valid, and at its widest().
void warn_of_unused_drivers(EffectData effect, std::vector<Problem>& problems);

}  // namespace mote
