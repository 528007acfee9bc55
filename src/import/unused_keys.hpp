#pragma once

#include "effect/effect_data.hpp"

namespace mote::import {

/// Resets the keys that the others leave without effect. Other tools save many of those, and the
/// scene reader would warn about each.
void clear_unused_keys(EffectData& effect);

}  // namespace mote::import
