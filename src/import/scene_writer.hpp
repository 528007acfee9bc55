// Serialises EffectData as a scene, driven by the schema.
#pragma once

#include <string>

#include "effect/effect_data.hpp"
#include "import/source_value.hpp"

namespace mote::import {

/// Writes TOML, without the keys that have their defaults. Numbers are rounded to six digits. A
/// number outside the limits of its key is clamped, with a warning.
std::string write_scene(EffectData effect, ImportLog& log);

}  // namespace mote::import
