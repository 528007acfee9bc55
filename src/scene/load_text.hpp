#pragma once

#include "effect/binding/file_context.hpp"
#include "effect/effect_data.hpp"
#include "scene/named_file.hpp"

namespace mote::scene {

/// Sets the labels of placed particles, and draws the stencils of `text` shapes.
void load_text(EffectData& effect, const Folder& folder, FileContext& context);

}  // namespace mote::scene
