#pragma once

#include "effect/binding/load_context.hpp"
#include "effect/effect_data.hpp"
#include "files/files.hpp"

namespace mote::text {

/// Lays out the labels of placed particles, and rasterises the stencils of `text` shapes.
void load_text(EffectData& effect, const files::Folder& folder, binding::LoadContext& context);

}  // namespace mote::text
