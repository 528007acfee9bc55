// The instances of an effect share lists of particles, so finding those of one instance takes a
// pass over all. Killing, pausing and scaling time therefore only mark the instance, and one pass
// then serves any number of such calls.
#pragma once

#include "sim/state/world_state.hpp"

namespace mote::sim {

/// Takes finished instances out of the `playing` lists, and erases the particles of killed ones. It
/// also erases what a paused one had left of the particles that died in its last step.
/// This changes no state, so anything that reads the lists may call it first.
void sweep(WorldState& world);

/// Before a step: sweeps, moves particles to the lists that their instances now belong in, and
/// deactivates the effects that have ended.
void regroup(WorldState& world);

}  // namespace mote::sim
