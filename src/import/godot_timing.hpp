// The births of a Godot node that need more than a rate and a burst.
#pragma once

#include "import/godot_particles.hpp"

namespace mote::import {

/// Animates an emitter of restarts through the first cycle, in which they begin.
void ramp_up_restarts(const GodotParticles& source, Emitter& emitter);

/// Adds a timer for the trails of Godot 3, or else for `randomness`. `can_time` is false if the
/// emitter's births cannot be handed to one.
void add_godot_timer(const GodotParticles& source, std::size_t emitter, bool can_time);

}  // namespace mote::import
