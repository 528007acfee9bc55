// The bounds of instances, and the sleep of cosmetic ones that cannot be seen.
//
// An instance may sleep once it has stood still, and has been watched, for so long that its
// particles have been everywhere that they will go.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/state/world_state.hpp"

namespace mote::sim {

/// Sets InstanceSlot::bounds for these instances, unless that is done. They must have been swept.
void measure_bounds(WorldState& world, EffectRuntime& effect);

/// Call it after each step.
void sleep_unseen(WorldState& world, const Aabb& view);

/// Wakes the instances that may reach the view. With none, it wakes all.
void wake_seen(WorldState& world, const std::optional<Aabb>& view);

/// Wakes an instance that the game has moved or changed, and forgets where its particles go.
void disturb(WorldState& world, std::uint16_t instance);

}  // namespace mote::sim
