#pragma once

#include <optional>

#include "mote/effect.hpp"

namespace mote {

/// The effect as it may have been before it was given parameters, so that its earlier snapshots
/// still restore. What they drive has its default value, and the emitters at the end of the list
/// that only they could start are left out. Empty if it has no parameters.
std::optional<Effect> without_parameters(const Effect& effect);

}  // namespace mote
