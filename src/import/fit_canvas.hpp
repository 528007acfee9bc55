#pragma once

#include "effect/effect_data.hpp"
#include "mote/effect.hpp"

namespace mote::import {

/// Plays a copy of the effect with fewer particles. Returns a canvas that contains nearly all of
/// its light, has its duration, and has a contrasting background.
CanvasData fit_canvas(const Effect& effect);

}  // namespace mote::import
