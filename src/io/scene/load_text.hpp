#pragma once

#include "effect_data.hpp"
#include "file_context.hpp"

namespace mote::scene {

/// Sets the labels of placed particles, and draws the stencils of `text` shapes.
void load_text(EffectData& effect, FileContext& context);

}  // namespace mote::scene
