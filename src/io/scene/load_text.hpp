#pragma once

#include "binding/file_context.hpp"
#include "effect_data.hpp"
#include "named_file.hpp"

namespace mote::scene {

/// Sets the labels of placed particles, and draws the stencils of `text` shapes.
void load_text(EffectData& effect, const Folder& folder, FileContext& context);

}  // namespace mote::scene
