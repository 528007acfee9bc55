#pragma once

#include "effect/effect_data.hpp"
#include "mote/effect.hpp"

namespace mote::import {

/// Plays a thinned copy of the effect, and gives a canvas that holds nearly all of its light, lasts
/// as long as it does, and has a background against which it shows.
CanvasData fitted_canvas(const Effect& effect);

}  // namespace mote::import
