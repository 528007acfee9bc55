#pragma once

#include <cstdint>

#include "sim/level/world_colliders.hpp"
#include "sim/level/world_fields.hpp"

namespace mote::sim {

/// The fields and colliders that a game has added to its world.
struct Level {
  explicit Level(double step_rate) : fields(step_rate) {}

  WorldFields fields;
  WorldColliders colliders;
  std::uint64_t last_id = 0;
};

}  // namespace mote::sim
