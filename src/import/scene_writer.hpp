// Effect data as the text of a scene, by way of the schema alone.
#pragma once

#include <string>

#include "effect/effect_data.hpp"
#include "import/value.hpp"

namespace mote::import {

/// TOML, without the keys that have their defaults. Numbers are rounded to six digits. One beyond
/// the limits of its key is brought within them, with a warning.
std::string write_scene(EffectData effect, Notes& notes);

}  // namespace mote::import
