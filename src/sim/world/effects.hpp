// Adding effects to a world, and hot reload. Apart from the world's own fields and colliders, this
// is where a simulation allocates.
#pragma once

#include "sim/world/simulation.hpp"

namespace mote::sim {

/// Compiles the effect and reserves its memory, unless the world already has it.
EffectRuntime& add_effect(Simulation& simulation, const Effect& source);

/// See World::reload().
void reload_effect(Simulation& simulation, const Effect& before, const Effect& after);

/// Gives all particles the columns that the world's colliders need.
void enable_world_colliders(Simulation& simulation);

/// Allocates for restored instances that have more particles than their capacities, if any do.
void reserve_for_restored(Simulation& simulation);

}  // namespace mote::sim
