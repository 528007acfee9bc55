// Hot reload: the instances and particles of one effect go on as those of another.
#pragma once

#include "sim/world/simulation.hpp"

namespace mote::sim {

/// Whether the effect has a place in the world's history.
bool was_played(const WorldState& world, const Effect& effect);

/// Does all that can throw, and changes no state. `before` must have been played.
void prepare_reload(Simulation& simulation, const Effect& before, const Effect& after);

void reload_effect(Simulation& simulation, const Effect& before, const Effect& after);

}  // namespace mote::sim
