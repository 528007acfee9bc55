#pragma once

#include "import/formats.hpp"
#include "mote/effect.hpp"

namespace mote::import {

/// Plays a copy of the effect with fewer particles. Gives the draft a canvas that contains nearly
/// all of its light, has its duration, and has a contrasting background.
void fit_canvas(const Effect& effect, Draft& draft);

}  // namespace mote::import
