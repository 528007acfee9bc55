#pragma once

#include <cstddef>

#include "sim/state/world_state.hpp"

namespace mote::sim {

/// Removes particles of a lower priority until the budget has room for `wanted` more, or there are
/// none left: the lowest priority first, and within an emitter the oldest. Paused ones stay.
void evict_below(WorldState& world, int priority, std::size_t wanted);

}  // namespace mote::sim
