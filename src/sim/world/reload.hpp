// Hot reload: the instances and particles of one effect go on as those of another.
#pragma once

#include <cstdint>

#include "sim/world/world_data.hpp"

namespace mote::sim {

/// Whether the effect has a place in the world's history.
bool was_played(const WorldState& world, const Effect& effect);

/// What becomes of a particle that is older than its new lifetime. If kept, it dies in the next
/// step.
enum class Expired : std::uint8_t { dropped, kept };

void reload(WorldData& world, const Effect& before, const Effect& after, Expired expired);

}  // namespace mote::sim
