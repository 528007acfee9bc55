// Loads effects into a simulation and unloads them. These calls allocate; steps and later plays do
// not.
#pragma once

#include <cstddef>

#include "sim/world/simulation.hpp"

namespace mote::sim {

/// Compiles the effect and allocates all that playing it needs, unless it is loaded already.
LoadedEffect& load_effect(Simulation& simulation, const Effect& source);

/// Whether any instance of the effect is playing. The world must have been swept.
bool is_playing(const WorldState& world, const Effect& source);

/// The effect must not be playing.
void unload_effect(WorldState& world, const Effect& source);

/// Makes sure that the effect has this many spare runtimes with clocks of their own.
void reserve_time_scaled(Simulation& simulation, LoadedEffect& effect, std::size_t count);

/// Sizes the pool and the solvers for all that is loaded.
void reserve(Simulation& simulation, bool either_layout = false);

/// Gives all particles the columns that the world's colliders need, or takes them away.
void set_collider_columns(Simulation& simulation, bool enabled);

}  // namespace mote::sim
