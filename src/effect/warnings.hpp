// Warnings about a valid effect that will not do what its author expects.
#pragma once

#include <vector>

#include "effect/validate.hpp"

namespace mote {

/// Adds the warnings that depend on several keys. Those about a key that its own table leaves
/// unused come from the schema.
void add_warnings(const EffectData& effect, std::vector<Problem>& problems);

}  // namespace mote
