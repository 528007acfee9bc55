// Validates each value of an effect by itself, against the limits of its key.
#pragma once

#include <vector>

#include "effect/validate.hpp"

namespace mote {

/// Adds the errors to `problems`, except those within `rejected`.
void check_values(EffectData& effect, const std::vector<Path>& rejected,
                  std::vector<Problem>& problems);

}  // namespace mote
